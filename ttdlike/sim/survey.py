"""Whether a line can run: its circuit if so, and where it is broken if not."""

from typing import NamedTuple

from ttdlike.content.combining import shared_layers
from ttdlike.content.models import Model
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.sim.itinerary import Hop, Itinerary, itinerary_of
from ttdlike.sim.network import Network
from ttdlike.sim.routing import router_for
from ttdlike.world.availability import listed_types
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.tiles import tile_text
from ttdlike.world.world import World

_NEEDS = {
    "trolleybus": "wire",
    "tram": "track",
}


class Circuit(NamedTuple):
    lead_in: list[Hop]  # from the depot
    loop: list[Hop]


class Problem(NamedTuple):
    text: str
    tiles: tuple[Tile, ...] = ()
    # Such as "wire", if converting `tiles` to have it is all that the line needs.
    lack: str = ""
    needs_depot: bool = False


@kept_until(Edit.LINES)
def _surveys(_: World) -> dict[int, Circuit | Problem]:
    return {}


def survey(world: World, line: int) -> Circuit | Problem:
    surveys = world.cached(_surveys)
    if line not in surveys:
        surveys[line] = _survey(world, line)
    return surveys[line]


def loop_of(world: World, line: int) -> list[Hop]:
    """The round that a line's vehicles drive, even if no depot can send more; empty if none."""
    found, itinerary = survey(world, line), itinerary_of(world, line)
    if isinstance(found, Circuit):
        return found.loop
    cut_off = itinerary.goes_round and _closed(list(itinerary.follow(min(itinerary.goals[0]), 0)))
    return cut_off.loop if cut_off else []


def powered_version(world: World, model: Model, road_type: int) -> int | None:
    """The type most like `road_type` that powers `model` and keeps all that it supports.

    Failing that, bare track that can be laid on it.
    """
    types, old = world.road_types, world.road_types[road_type]
    powering = types.powering(model.road_type).intersection(listed_types(world))
    choices = [new for new in powering if types.supports(new, road_type)] or [
        new
        for new in powering
        if types[new].bare_track and new in shared_layers(types, road_type, new)
    ]

    def change(new: int) -> tuple[bool, bool, int, int]:
        one_way = types[new].has(RoadFlag.ONLY_ONE_WAY) != old.has(RoadFlag.ONLY_ONE_WAY)
        return one_way, types[new].lanes != old.lanes, types[new].cost_factor, new

    return min(choices, key=change, default=None)


def _survey(world: World, line: int) -> Circuit | Problem:
    itinerary = itinerary_of(world, line)
    if not itinerary.has_two_stops:
        return Problem("The line needs at least two stops.")
    if not itinerary.depots:
        return Problem("There is no depot. Build one beside a road.", needs_depot=True)
    found = _find_circuit(world, itinerary)
    if isinstance(found, Circuit):
        return found

    # Drive it again as if every road that could be wired were, and see what that relied on.
    model = world.models[world.lines.model.item(line)]
    powered = itinerary.router.profile.powered
    convertible = frozenset(
        old
        for old in range(len(world.road_types))
        if old not in powered and powered_version(world, model, old) is not None
    )
    hopeful = Itinerary(world, line, router_for(world, model, convertible))
    found = _find_circuit(world, hopeful)
    if isinstance(found, Problem):
        return found
    network, route = world.cached(Network), found.lead_in + found.loop
    bare = [hop for hop in route if network.road(hop.lane).type not in powered]
    tiles = tuple(dict.fromkeys(network.road_tile(hop.lane) for hop in bare))
    lack = _NEEDS.get(model.kind, "usable road")
    more = f" {len(tiles)} tiles lack it in all." if len(tiles) > 1 else ""
    bound_for = world.stops.title(hopeful.stops[bare[0].aim])
    text = f"No {lack} on tile {tile_text(tiles[0])}, on the way to {bound_for}.{more}"
    return Problem(text, tiles, lack)


def _find_circuit(world: World, itinerary: Itinerary) -> Circuit | Problem:
    """The circuit from the nearest depot that has one, or what stops the one that gets furthest."""
    first_stop = world.stops.tile(itinerary.stops[0])
    attempts = []
    for lane in sorted(itinerary.depots, key=lambda at: (tiles_apart(at.tile, first_stop), at)):
        hops, aim = list(itinerary.follow(lane, 0)), 0
        if circuit := _closed(hops):
            return circuit
        if hops:
            lane = hops[-1].lane.after(hops[-1].shape)
            aim = itinerary.aim_from(lane, hops[-1].aim)
        attempts.append((len(hops), lane, aim))

    driven, lane, aim = max(attempts, key=lambda attempt: attempt[0])
    goal = itinerary.stops[aim]
    end = itinerary.router.closest_approach(lane, world.stops.tile(goal))
    origin = world.stops.title(itinerary.stops[aim - 1]) if driven else "a depot"
    rails = " Trams turn only on a ring of track or in a depot." * itinerary.router.profile.on_rails
    text = f"No road leads from {origin} to {world.stops.title(goal)}"
    text += f": the way ends at tile {tile_text(end)}.{rails}"
    return Problem(text, (end,), needs_depot=not driven)


def _closed(hops: list[Hop]) -> Circuit | None:
    repeat = hops.index(hops[-1]) if hops else 0
    return Circuit(hops[:repeat], hops[repeat:-1]) if repeat < len(hops) - 1 else None
