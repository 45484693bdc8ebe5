"""One junction: its queues and delays, and the levers that decide who goes first."""

from functools import partial

import pygame
from msgspec.structs import replace

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads.set_junction import AXES, SetJunction
from ttdlike.content import prices
from ttdlike.geometry.edges import NE, NW, SE, SW, Tile, is_junction
from ttdlike.language import tr, tr_count, translatable
from ttdlike.queries.junctions import Arm, arms_of
from ttdlike.sim.roads.network import major_road
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Row, Widget
from ttdlike.ui.overlays.ghost import draw_plan
from ttdlike.ui.rule_wording import EDGE_NAMES, ROAD_NAMES, control_text
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import WIDTH, Details
from ttdlike.ui.windows.map.junction_plan import PLAN_SIZE, draw_junction
from ttdlike.world.state.regulations import Control

_CYCLES = (20, 30, 40, 50, 60, 75, 90, 120, 150, 180, 240)
_BEFORE_PRICE = "  "
_ARM_WIDTH = 76
_LONG_DELAY_SECONDS = 30
_CONTROLS = {
    "auto": (
        translatable("Auto"),
        translatable("Leave it to the town, which puts up signals once it is busy"),
    ),
    "priority": (
        translatable("Priority"),
        translatable(
            "The major road goes first, and the other waits for a gap. The town leaves it so"
        ),
    ),
    "signals": (translatable("Signals"), translatable("The roads take turns")),
}
_ACTUATED = translatable("A green ends when its traffic does, and stays until another is wanted")
_TRANSIT_FIRST = translatable("Holds a green for a company's vehicle, or cuts its red short")


class JunctionWindow(Details):
    """Its id is the junction's place."""

    def __init__(self, session: Session, id: int) -> None:
        super().__init__(session, id)
        self._tile = self.world.tile_at(id)
        self._offers: dict[str, SetJunction] = {}  # by the name of the button

    def rows(self) -> list[Widget]:
        world, road = self.world, self.world.tiles.road_at(self._tile)
        self.title = tr("Junction: {place}", place=wording.location_title(world, self._tile))
        self._offers = {}
        if not is_junction(road.pieces):
            return [Label(tr("Roads no longer meet here."))]
        rows = [
            self._plan_with_figures(),
            Label(control_text(world, self._tile), theme.QUIET, theme.SMALL, WIDTH, name="control"),
        ]
        if Plan(world, self.session.company).is_rival(road.owner):
            owner = world.companies.title(road.owner)
            text = tr("Only its owner, {company}, may change it.", company=owner)
            return [*rows, Label(text, wrap=WIDTH)]
        return rows + self._levers()

    def tiles(self) -> list[Tile]:
        return [self._tile]

    def mark(self, screen: pygame.Surface) -> None:
        """Draw a ghost of what the button under the pointer would do."""
        session = self.session
        for name, command in self._offers.items():
            if session.desktop.is_hovered(name) and isinstance(plan := session.plan(command), Plan):
                draw_plan(screen, session, plan)
        super().mark(screen)

    def _plan_with_figures(self) -> Widget:
        """Each arm's figures are in the corner that it points to, on the plan as on the map."""
        arms = arms_of(self.world, self._tile)
        paint = partial(draw_junction, self.world, self._tile, arms)
        left, right = (
            Column([_figures(upper, arms), Widget(grow=True), _figures(lower, arms)], gap=0)
            for upper, lower in ((NW, SW), (NE, SE))
        )
        plan = Canvas(PLAN_SIZE, paint, name="junction_plan", grow=True)
        return Row([left, plan, right], gap=0, padding=5, fill=theme.EDGE)

    def _levers(self) -> list[Widget]:
        rules = self.world.tiles.regulation_at(self._tile)
        now = SetJunction.restating(self._tile, rules)
        chosen = "auto" if rules.control == Control.TOWN_SIGNALS else now.control
        commands = (
            SetJunction(self._tile, "auto"),
            SetJunction(self._tile, "priority", now.major),
            now if rules.has_signals else SetJunction(self._tile, "signals", actuated=True),
        )
        controls: list[Widget] = [
            self._button(tr(text), f"control_{name}", each, name == chosen, tr(hint))
            for each, (name, (text, hint)) in zip(commands, _CONTROLS.items(), strict=True)
        ]
        for button in controls:
            button.grow = True
        major, timing = self._major(), self._timing(now)
        # The levers that do not apply stay in sight, so that no button moves under the pointer.
        why = tr("Signals decide instead") if rules.has_signals else tr("Needs signals")
        for row in major if rules.has_signals else timing:
            self._grey_out(row, why)
        return [Row(controls, gap=3), *major, *timing]

    def _grey_out(self, row: Widget, why: str) -> None:
        for button in (widget for widget in row.walk() if isinstance(widget, Button)):
            button.text = button.text.partition(_BEFORE_PRICE)[0]
            button.action, button.active, button.tooltip = None, False, why
            self._offers.pop(button.name, None)

    def _major(self) -> list[Widget]:
        buttons: list[Widget] = [
            self._button(
                tr(text),
                f"major_{AXES[major]}",
                SetJunction(self._tile, "priority", AXES[major]),
                major == major_road(self.world, self._tile),
                tr("Traffic on the other road gives way to it"),
            )
            for major, text in ROAD_NAMES.items()
        ]
        return [labelled(tr("Major road"), Row(buttons, gap=3))]

    def _timing(self, now: SetJunction) -> list[Widget]:
        def retime(seconds: int) -> None:
            self.session.execute(replace(now, cycle_seconds=seconds), self._tile)

        cycle = chooser(
            "cycle", now.cycle_seconds, _CYCLES, lambda n: tr("{seconds} s", seconds=n), retime
        )
        price = prices.money_text(prices.JUNCTION_CHANGE)
        cycle.children[1].tooltip = tr("A long cycle carries more traffic, but each red is longer")
        rows: list[Widget] = [labelled(tr("Cycle, {price} a change", price=price), cycle)]
        for caption, name, hint in (
            (tr("Actuated"), "actuated", tr(_ACTUATED)),
            (tr("Public transport first"), "transit_first", tr(_TRANSIT_FIRST)),
        ):
            on = getattr(now, name)
            command = replace(now, **{name: not on})
            text = tr("On") if on else tr("Off")
            rows.append(labelled(caption, self._button(text, name, command, on, hint)))
        return rows

    def _button(self, text: str, name: str, command: SetJunction, on: bool, hint: str) -> Button:
        """The price of a click is on the button or, if that is lit, in its tooltip."""
        self._offers[name], plan = command, self.session.plan(command)
        button = Button(text, name=name, compact=True, active=on, width=48, tooltip=hint)
        if isinstance(plan, Refusal):
            button.tooltip = plan.reason
            return button
        button.action = partial(self.session.execute, command, self._tile)
        if plan.cost:
            price = prices.money_text(plan.cost)
            button.text += f"{_BEFORE_PRICE}{price}" * (not on)
            button.tooltip += ("\n" + tr("A click costs {price}", price=price)) * on
        return button


def _figures(edge: int, arms: dict[int, Arm]) -> Widget:
    if not (arm := arms.get(edge)):
        return Widget(width=_ARM_WIDTH)
    name = EDGE_NAMES[edge]
    if not arm.is_way_in:
        return Column([Label(tr("Exit only"), theme.QUIET, theme.SMALL)], width=_ARM_WIDTH)
    colour = theme.BAD if arm.delay_seconds >= _LONG_DELAY_SECONDS else theme.TEXT
    queue = tr("{vehicles} queuing", vehicles=arm.queue)
    delay = tr("{seconds:.0f} s delay", seconds=arm.delay_seconds)
    lines: list[Widget] = [
        Label(tr("From {direction}", direction=tr(name)), theme.QUIET, theme.SMALL),
        Label(queue, size=theme.SMALL, name=f"queue_{name.lower()}"),
        Label(delay, colour, theme.SMALL, name=f"delay_{name.lower()}"),
    ]
    for line in lines:
        line.tooltip = tr_count(
            "Lately {count:,} vehicle an hour has come this way, and each has lost "
            "{seconds:.0f} s since the junction before",
            "Lately {count:,} vehicles an hour have come this way, and each has lost "
            "{seconds:.0f} s since the junction before",
            arm.per_hour,
            seconds=arm.delay_seconds,
        )
    return Column(lines, gap=1, width=_ARM_WIDTH)
