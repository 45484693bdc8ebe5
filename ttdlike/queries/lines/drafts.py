"""A line that is only being thought about: its way round, and its lap."""

from typing import NamedTuple

from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.queries.lines.waypoints import Route
from ttdlike.sim.lines.calls import Lap, lap_along
from ttdlike.sim.lines.circuits import Circuit, check_roads, loop_without_depot, unpowered_tiles
from ttdlike.sim.lines.timetable import USUAL_DWELL_MILLIS
from ttdlike.sim.roads.network import Hop
from ttdlike.world.world import World

# A ring also goes straight from its last stop to its first, but that is a small part of its lap.
_LONG_WAY_BACK_PERCENT = 30


class Draft(NamedTuple):
    loop: list[Hop]  # empty if no road leads round
    unpowered: tuple[Tile, ...]  # the tiles that would need wire or track
    needs_depot: bool
    obstacle: str = ""  # why no road leads round


def draft_of(world: World, route: Route) -> Draft:
    """The way that a line would go once it had been given all that its window would ask for."""
    found = check_roads(world, route.owner, route.as_built(world))
    if isinstance(found, Circuit):
        return Draft(found.loop, (), needs_depot=False)
    if not found.lack and not found.needs_depot:
        return Draft([], (), False, found.text)
    for thrifty in (False, True):
        itinerary = route.if_wired(world, thrifty)
        loop = loop_without_depot(itinerary)
        bare = tuple(unpowered_tiles(world, itinerary, Circuit([], loop)))
        if found.needs_depot:
            return Draft(loop, bare, True, "" if loop else tr("No road leads round all its stops."))
        if set(bare) <= set(found.tiles):
            break
    return Draft(loop, found.tiles, needs_depot=False)


def lap_for(world: World, route: Route, loop: list[Hop]) -> Lap:
    first_stop = next((point for point in route.points if isinstance(point, int)), 0)
    return lap_along(world, loop, route.model, first_stop)


def lap_seconds(lap: Lap) -> int:
    """How long a lap would take on empty roads."""
    return sum(call.forecast_millis + USUAL_DWELL_MILLIS for call in lap.calls) // 1000


def runs_back_non_stop(route: Route, lap: Lap) -> bool:
    """Whether a line calls at stops on its way out, and at none on a long way back."""
    stops = [point for point in route.points if isinstance(point, int)]
    if route.model.kind == "lorry" or len(stops) < 3 or len(set(stops)) < len(stops):
        return False
    return any(
        (lap.calls[index - 1].hop.stop, call.hop.stop) == (stops[-1], stops[0])
        and 100 * call.tiles >= _LONG_WAY_BACK_PERCENT * len(lap.hops)
        for index, call in enumerate(lap.calls)
    )
