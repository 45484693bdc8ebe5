"""What a line that is being drawn would do and cost, and building it with all that it needs."""

from collections.abc import Iterator
from typing import NamedTuple

from ttdlike.commands.command import Refusal
from ttdlike.commands.transit.quotes import Quote, quote_for
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.geometry.edges import Tile
from ttdlike.queries.lines.drafts import draft_of, lap_for, lap_seconds, runs_back_non_stop
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.riders import Riders, count_riders
from ttdlike.queries.lines.waypoints import Route, nearest_on, with_detour
from ttdlike.sim.lines.circuits import loop_without_depot
from ttdlike.ui.session import Session
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World


class Wish(NamedTuple):
    """What the player has asked for."""

    route: Route  # of stops only
    via: tuple[Tile, ...]
    vehicles: int


class Proposal:
    def __init__(self, world: World, wish: Wish) -> None:
        route = wish.route
        for tile in wish.via:
            loop = loop_without_depot(route.if_wired(world))
            if grabbed := nearest_on(loop, tile):
                route = with_detour(world, route, loop, grabbed, tile)
        self.route, self.draft = route, draft_of(world, route)
        lap = lap_for(world, route, self.draft.loop)
        self.lap_seconds = lap_seconds(lap)
        self.is_one_way = runs_back_non_stop(route, lap)
        self.quote: Quote | Refusal = (
            quote_for(world, route, self.draft, wish.vehicles)
            if self.draft.loop
            else Refusal(self.draft.obstacle)
        )
        self.riders: Riders | None = None
        self._counting: Iterator[Riders | None] | None = None
        if lap.calls and route.model.kind != "lorry":
            self._counting = count_riders(world, lap, wish.vehicles)

    @property
    def is_counting(self) -> bool:
        return self._counting is not None and self.riders is None

    def count_on(self) -> None:
        """Do one frame's share of counting the proposed line's riders."""
        if self._counting:
            self.riders = next(self._counting, self.riders)


@kept_until(Edit.LINES)
def _latest(_: World) -> dict[Wish, Proposal]:
    return {}


def proposal_for(world: World, wish: Wish) -> Proposal:
    if wish not in (known := world.cached(_latest)):
        known.clear()
        known[wish] = Proposal(world, wish)
    return known[wish]


def equip(session: Session, line: int, quote: Quote) -> None:
    """Build what a new line needs, in turn. If a step is refused, the line's window says why."""
    world = session.world
    if depot := quote.build_depot:
        session.execute(depot, depot.at)
    if (problem := problem_of(world, line)) and problem.lack:
        session.execute(WireLine(line), problem.tiles[0])
    if substation := quote.build_substation:
        session.execute(substation, substation.at)
    elif (problem := problem_of(world, line)) and problem.needs_substation:
        session.execute(WireLine(line, substation=True), problem.tiles[0])
