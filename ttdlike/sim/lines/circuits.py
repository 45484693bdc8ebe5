"""Whether a line can run: its circuit if so, and where it is broken if not."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.combining import shared_layers
from ttdlike.content.models import Model
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.language import tr, tr_count
from ttdlike.sim.electric.grid import Grid
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.lines.itinerary import Itinerary, itinerary_of, owner_and_points, title_of_point
from ttdlike.sim.lines.problems import GAPS, GAPS_SHOWN, NEEDS, USABLE_ROAD, Problem
from ttdlike.sim.roads.network import Hop, Lane, Network
from ttdlike.sim.roads.physics import draws_current
from ttdlike.sim.roads.routing import Goals, router_for
from ttdlike.world.availability import listed_types
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.lookup import model_of
from ttdlike.world.state.tiles import tile_text
from ttdlike.world.state.transport import HOMEWARD, RoutePoint
from ttdlike.world.world import World

# How long a tile without wire counts, against one with it, in finding the way to wire.
_SENSIBLE_PERCENT, _THRIFTY_PERCENT = 130, 2_000
# A line that lacks no more than this on some route was cut there, and wants that route mended.
_GAP_TILES = 3
_JOINS_TRIED = 2


class Circuit(NamedTuple):
    lead_in: list[Hop]  # from the depot
    loop: list[Hop]


@kept_until(Edit.LINES)
def _circuits_by_line(_: World) -> dict[int | tuple[int, str], Circuit | Problem]:
    return {}


def circuit_of(world: World, line: int) -> Circuit | Problem:
    known = world.cached(_circuits_by_line)
    if line not in known:
        known[line] = _check_line(world, line)
    return known[line]


def loop_of(world: World, line: int) -> list[Hop]:
    """The round that a line's vehicles drive, even if no depot can send more; empty if none."""
    found, itinerary = circuit_of(world, line), itinerary_of(world, line)
    return found.loop if isinstance(found, Circuit) else loop_without_depot(itinerary)


def powered_version(world: World, label: str, road_type: int) -> int | None:
    """The type most like `road_type` that powers `label`, and keeps all that it supports.

    Failing that, bare track that can be laid on it.
    """
    types, old = world.road_types, world.road_types[road_type]
    powering = types.powering(label).intersection(listed_types(world))
    choices = [new for new in powering if types.supports(new, road_type)] or [
        new
        for new in powering
        if types[new].bare_track and new in shared_layers(types, road_type, new)
    ]

    def change(new: int) -> tuple[bool, bool, int, int]:
        one_way = types[new].has(RoadFlag.ONLY_ONE_WAY) != old.has(RoadFlag.ONLY_ONE_WAY)
        return one_way, types[new].lanes != old.lanes, types[new].cost_factor, new

    return min(choices, key=change, default=None)


def circuit_for(world: World, line: int, model: Model) -> Circuit | Problem:
    """The circuit that a line would have with another model, ignoring the power supply."""
    key, known = (line, model.key), world.cached(_circuits_by_line)
    if key not in known:
        owner, points = owner_and_points(world, line)
        itinerary = Itinerary(world, owner, points, model, router_for(world, model))
        known[key] = check_roads(world, owner, itinerary)
    return known[key]


def itinerary_if_wired(
    world: World, owner: int, points: Sequence[RoutePoint], model: Model, thrifty: bool = False
) -> Itinerary:
    """The itinerary if every road that could be given wire or track had it.

    It takes the way that a player would. A thrifty one goes far round to use what is there.
    """
    powered = world.road_types.powering(model.road_type)
    convertible = frozenset(
        old
        for old in range(len(world.road_types))
        if old not in powered and powered_version(world, model.road_type, old) is not None
    )
    percent = _THRIFTY_PERCENT if thrifty else _SENSIBLE_PERCENT
    return Itinerary(world, owner, points, model, router_for(world, model, convertible, percent))


def unpowered_tiles(world: World, itinerary: Itinerary, circuit: Circuit) -> dict[Tile, Hop]:
    """The tiles of a circuit, and of the way to its depot, that lack wire or track."""
    network, hops = world.cached(Network), circuit.lead_in + circuit.loop
    if any(world.tiles.no_exit[hop.lane.tile] for hop in circuit.lead_in):
        # One-way streets may make the way back to the depot differ from the way out.
        hops += _way_home(itinerary, circuit)
    found: dict[Tile, Hop] = {}
    for hop in hops:
        if network.road(hop.lane).type not in itinerary.router.profile.powered:
            found.setdefault(network.road_tile(hop.lane), hop)
    return found


def loop_without_depot(itinerary: Itinerary) -> list[Hop]:
    found = itinerary.goes_round and _closed(list(itinerary.follow(min(itinerary.goals[0]), 0)))
    return found.loop if found else []


def _check_line(world: World, line: int) -> Circuit | Problem:
    model = model_of(world, line)
    found = check_roads(world, world.lines.owner.item(line), itinerary_of(world, line))
    needs_feed = draws_current(world.road_types, model) and not model.battery_kwh
    if isinstance(found, Circuit) and world.setup.power and needs_feed:
        places = world.cached(Overhead).of_hops(found.loop).place
        if not world.cached(Grid).is_fed(places).all():
            text = tr("No substation feeds its wire. Build one beside it.")
            stop = world.stops.tile(world.lines.stop_list(line)[0])
            return Problem(text, (stop,), needs_substation=True)
    return found


def check_roads(world: World, owner: int, itinerary: Itinerary) -> Circuit | Problem:
    if not itinerary.has_two_stops:
        return Problem(tr("The line needs at least two stops."))
    if not itinerary.depots:
        return Problem(tr("There is no depot. Build one beside a road."), needs_depot=True)
    found = find_circuit(world, itinerary)
    if isinstance(found, Circuit):
        return found

    # Follow the line again as if all roads that could be wired were, and see which tiles it used.
    model, bare = itinerary.model, dict[Tile, Hop]()
    for thrifty in (True, False):
        hopeful = itinerary_if_wired(world, owner, itinerary.points, model, thrifty)
        if isinstance(found := find_circuit(world, hopeful), Problem):
            return found
        if len(bare := unpowered_tiles(world, hopeful, found)) <= _GAP_TILES:
            break
    tiles = tuple(bare)
    bound_for = title_of_point(world, hopeful.points[bare[tiles[0]].aim])
    lack = NEEDS.get(model.kind, USABLE_ROAD)
    text, more = tr(GAPS[lack], tile=tile_text(tiles[0]), goal=bound_for), ""
    if len(tiles) > 1:
        more = " " + tr_count(
            "{count} tile lacks it in all.", "{count} tiles lack it in all.", len(tiles)
        )
    shown = tr(GAPS_SHOWN[lack], goal=bound_for)
    return Problem(text + more, tiles, lack, without_tile=shown + more)


def _way_home(itinerary: Itinerary, circuit: Circuit) -> list[Hop]:
    lane, aim, hops = circuit.loop[0].lane, HOMEWARD, []
    while hop := itinerary.hop(lane, aim):
        hops.append(hop)
        lane, aim = lane.after(hop.shape), hop.aim
    return hops


@kept_until(Edit.EVERYTHING)
def _circuits(_: World) -> WeakKeyDictionary[Itinerary, Circuit]:
    return WeakKeyDictionary()


@kept_until(Edit.ROADS)
def _sorted_depots(_: World) -> dict[Goals, tuple[list[Lane], Ints]]:
    return {}


def _nearest_first(world: World, depots: Goals, tile: Tile) -> Iterator[Lane]:
    known = world.cached(_sorted_depots)
    if depots not in known:
        known[depots] = (lanes := sorted(depots)), np.array([lane.tile for lane in lanes])
    lanes, tiles = known[depots]
    return map(lanes.__getitem__, np.argsort(abs(tiles - tile).sum(1), kind="stable"))


def find_circuit(world: World, itinerary: Itinerary) -> Circuit | Problem:
    """The circuit from the nearest depot that has one, or what stops the one that gets furthest."""
    if known := world.cached(_circuits).get(itinerary):
        return known
    attempts = []
    for lane in _nearest_first(world, itinerary.depots, itinerary.tiles[0]):
        hops, aim = list(itinerary.follow(lane, 0)), 0
        if circuit := _closed(hops):
            circuit = world.cached(_circuits)[itinerary] = _joined_soonest(itinerary, circuit)
            return circuit
        if hops:
            lane = hops[-1].lane.after(hops[-1].shape)
            aim = itinerary.aim_from(lane, hops[-1].aim)
        attempts.append((len(hops), lane, aim))

    driven, lane, aim = max(attempts, key=lambda attempt: attempt[0])
    goal = title_of_point(world, itinerary.points[aim])
    end = itinerary.router.closest_approach(lane, itinerary.tiles[aim])
    if driven:
        origin = title_of_point(world, itinerary.points[aim - 1])
        text = tr(
            "No road leads from {origin} to {goal}: the way ends at tile {tile}.",
            origin=origin,
            goal=goal,
            tile=tile_text(end),
        )
        shown = tr("No road leads from {origin} to {goal}.", origin=origin, goal=goal)
    else:
        text = tr(
            "No road leads from a depot to {goal}: the way ends at tile {tile}.",
            goal=goal,
            tile=tile_text(end),
        )
        shown = tr("No road leads from a depot to {goal}.", goal=goal)
    rails = " " + tr("Trams turn only on a ring of track or in a depot.")
    rails *= itinerary.router.profile.on_rails
    return Problem(text + rails, (end,), needs_depot=not driven, without_tile=shown + rails)


def _joined_soonest(itinerary: Itinerary, circuit: Circuit) -> Circuit:
    """Vehicles join the circuit near their depot, if that is sooner than by the first stop."""
    if not circuit.lead_in:
        return circuit
    door, positions = circuit.lead_in[0].lane, {hop: n for n, hop in enumerate(circuit.loop)}
    nearest = sorted(enumerate(itinerary.tiles), key=lambda each: tiles_apart(each[1], door.tile))
    best = circuit
    for aim in sorted({near + on for near, _ in nearest[:_JOINS_TRIED] for on in (0, 1)}):
        hops = list(islice(itinerary.follow(door, aim), len(best.lead_in)))
        if joins := next((n for n, hop in enumerate(hops) if hop in positions), 0):
            at = positions[hops[joins]]
            best = Circuit(hops[:joins], circuit.loop[at:] + circuit.loop[:at])
    return best


def _closed(hops: list[Hop]) -> Circuit | None:
    repeat = hops.index(hops[-1]) if hops else 0
    return Circuit(hops[:repeat], hops[repeat:-1]) if repeat < len(hops) - 1 else None
