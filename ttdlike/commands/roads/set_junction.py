from typing import Literal, TypeAlias

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content import prices
from ttdlike.geometry.edges import Tile, is_junction
from ttdlike.language import tr
from ttdlike.world.state.regulations import (
    LONGEST_CYCLE_SECONDS,
    SHORTEST_CYCLE_SECONDS,
    USUAL_CYCLE_SECONDS,
    Control,
    Major,
    Regulation,
)

ControlName: TypeAlias = Literal["auto", "priority", "signals"]
Axis: TypeAlias = Literal["x", "y"]

AXES: dict[Major, Axis | None] = {Major.UNSET: None, Major.X: "x", Major.Y: "y"}


class SetJunction(Command, frozen=True, tag="set_junction"):
    """Choose who goes first at a junction. What is left out takes its usual value."""

    at: Tile
    control: ControlName
    major: Axis | None = None
    cycle_seconds: int = USUAL_CYCLE_SECONDS
    transit_first: bool = False
    actuated: bool = False

    @classmethod
    def restating(cls, tile: Tile, rules: Regulation) -> "SetJunction":
        """The command that gives a junction these rules. A town's signals become the player's."""
        control = rules.control
        return cls(
            tile,
            "signals" if rules.has_signals else "auto" if control == Control.AUTO else "priority",
            AXES[rules.major],
            rules.cycle_seconds,
            rules.transit_first,
            rules.actuated,
        )

    def draft(self, plan: Plan) -> None:
        state = plan.state(self.at)
        if not is_junction(state.road.pieces):
            raise Refusal(tr("This is not a junction. Choose a tile where roads meet."), self.at)
        plan.require_not_a_rivals("junction", state.road.owner, self.at)
        old, new = state.regulation, self._rules(state.regulation)
        plan.change(self.at, regulation=new)
        plan.cost += _price(old, new)

    def _rules(self, old: Regulation) -> Regulation:
        if not SHORTEST_CYCLE_SECONDS <= self.cycle_seconds <= LONGEST_CYCLE_SECONDS:
            raise Refusal(
                tr(
                    "A cycle takes {least} to {most} seconds.",
                    least=SHORTEST_CYCLE_SECONDS,
                    most=LONGEST_CYCLE_SECONDS,
                ),
                self.at,
            )
        timed = self.transit_first or self.actuated or self.cycle_seconds != USUAL_CYCLE_SECONDS
        if timed and self.control != "signals":
            raise Refusal(
                tr("Only signals have a cycle, can be actuated, or put public transport first."),
                self.at,
            )
        control = Control[self.control.upper()]
        major = Major[self.major.upper()] if self.major else Major.UNSET
        if control == Control.AUTO and old.control == Control.TOWN_SIGNALS:
            return old._replace(major=major)  # It is the town's already.
        return Regulation(
            old.access, control, major, self.transit_first, self.actuated, self.cycle_seconds
        )


def _price(old: Regulation, new: Regulation) -> int:
    if new == old or (new.control == Control.AUTO and not new.major):
        return 0
    work = prices.SIGNALS if new.has_signals and not old.has_signals else prices.JUNCTION_CHANGE
    return work + prices.TRANSIT_DETECTORS * (new.transit_first and not old.transit_first)
