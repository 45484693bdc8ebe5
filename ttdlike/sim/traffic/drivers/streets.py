"""What the traffic kernels work on: the roads' layout, and one step's view of every driver.

None of this is state. The layout is copied from `world.segments` and `world.nodes` into records,
so that one read from memory brings all of a segment. The rest is worked out afresh each step.

Distances are millimetres along a vehicle's own path, and speeds are millimetres a second. Whatever
is used as an index is unsigned, which spares every read numba's test for a negative one.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import bool_, int8, int16, int32, int64, uint8, uint16, uint32

from ttdlike.arrays import Ints, Records, record, with_room
from ttdlike.geometry.conflicts import MOVE, conflicts
from ttdlike.geometry.lanes import OFFSET_FROM_MAIN, SHAPES, Side, Turn
from ttdlike.kernels import inner, prefetch
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.physics import CLIMB, Specs
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.regulations import Access, Regulation, accesses_of
from ttdlike.world.state.traffic import LANES_PER_NODE, Junction
from ttdlike.world.state.transport import REAR, WIDEST_SWEEP
from ttdlike.world.world import World

FAR = 1 << 27
STOP_LINE = 1_000  # before a junction's tile
LONGEST_IN_ONE_LANE = 7_000  # round a corner
RANKS = 5  # see `right_of_way`
SLOTS_MOSTLY_READ = 6
FETCH_AHEAD = 4  # vehicles

# These come to 32 bytes, so that no way is split between two lines of the processor's cache.
_WAY = record(
    lane=uint32,
    junction=uint32,  # a position in `Streets.junctions`; 0 if it crosses none
    beside=uint32,
    limit=int32,
    length=uint16,
    offset=int16,  # of its lane from the main one, towards the kerb
    grip=uint8,
    climb=int8,
    move=uint8,
    turn=int8,
    halt=int8,
    exit=int8,
    stays_in_second=bool_,
    is_bend=bool_,  # a `Junction.WIDE_BEND`
    may_change=bool_,  # lanes
    is_tight=bool_,  # a second lane on the inside of a corner
    is_bus_lane=bool_,
    has_switch=bool_,
)
_JUNCTION = record(
    node=uint32,
    cycle=int32,  # steps
    kind=int8,
    major=int8,
    transit_first=bool_,
    actuated=bool_,
    # These are for one step. `green` is a `Major`, and the others have a bit for each.
    green=int8,
    wanted_by_any=int8,
    wanted_by_transit=int8,
)
_LANE = record(
    hindmost=uint32,  # a place: see `occupancy`
    # How far into the lane those who are coming reach with their noses, and would before stopping.
    reached=int32,
    needed=int32,
    booked=int32,  # the length of those who hold the junction before it
    awaited=int32,  # the best right to its next free room
    has_cyclist=bool_,
    pulled_into=bool_,
)
_DRIVER = record(
    along=int32,
    speed=int32,
    length=int32,
    top_speed=int32,
    flat_out=int32,  # the speed after a step at full power
    waited=int32,
    dwell=int32,
    passing=int32,
    # What lies ahead. `room` is the least of the four distances before it.
    leader=uint32,
    gap=int32,
    to_line=int32,
    to_call=int32,
    to_end=int32,
    to_lane_end=int32,
    room=int32,
    road_speed=int32,  # from which it can slow down for every bend and limit
    way_out=uint32,  # the lane after the junctions that it wants to claim
    braking=int16,
    reach=int16,  # how far from the main lane it may go
    aside=int16,
    cleared=int8,
    manoeuvre=int8,
    line_slot=uint8,
    beyond_slot=uint8,
    is_car=bool_,
    is_transit=bool_,
    drives_off=bool_,  # at the end of its path, rather than parking
    eases_off=bool_,  # for switches in the wires
    in_bay=bool_,
    is_overtaken=bool_,
    stops_asking=bool_,  # after this step
    path_ends=bool_,
    lane_ends=bool_,
    may_leave_lane=bool_,  # there is another beside it, or a bus to pass
    lacks_room=bool_,  # beyond the junction
    may_go=bool_,
)
_MODEL = record(
    power=int64,
    mass=int64,
    length=int32,
    top_speed=int32,
    acceleration=int16,
    braking=int16,
    reach=int16,
    is_car=bool_,
    is_transit=bool_,
    eases_off=bool_,
)


class Streets(NamedTuple):
    drivers: Records  # by vehicle
    path: Ints
    ways: Records  # by segment
    # Most lanes are empty, so only those that are marked in a step get a record: see `mark_lane`.
    lanes: Records
    lane_index: Ints  # by lane: its position in `lanes`, of which the first stays blank
    lanes_marked: Ints  # one number
    ahead: Ints  # by place: the next place in the same lane
    junctions: Records
    barred: Ints  # [junction, rank]: a bit for each move that may not be claimed
    conflicts: Ints


class Fleet(NamedTuple):
    """Columns of `world.vehicles`."""

    model: Ints
    flow: Ints
    aims: Ints
    along: Ints
    speed: Ints
    cleared: Ints
    manoeuvre: Ints
    aside: Ints
    drift: Ints
    passing: Ints
    dwell: Ints
    waited: Ints
    load: Ints
    poles: Ints
    hurried: Ints
    left_at: Ints


@inner
def fetch_ahead(streets: Streets, ids: Ints, index: int, slots: int) -> None:
    """Prefetch what lies before the vehicles that a loop will soon reach. It changes nothing."""
    if index + 2 * FETCH_AHEAD < len(ids):
        sooner, later = ids[index + FETCH_AHEAD], ids[index + 2 * FETCH_AHEAD]
        # Until a driver has looked, this is the last step's leader, which is seldom another.
        leader = streets.drivers[sooner].leader
        prefetch(streets.drivers, leader)
        prefetch(streets.drivers, leader + 1)  # since a record spans two lines of the cache
        prefetch(streets.ahead, 2 * leader)
        for slot in range(REAR, REAR + slots):
            prefetch(streets.ways, streets.path[later, slot])
            prefetch(streets.lane_index, streets.ways[streets.path[sooner, slot]].lane)


@inner
def lane_at(streets: Streets, lane: int) -> Any:
    """A lane's record, only to be read."""
    return streets.lanes[streets.lane_index[lane]]


@inner
def mark_lane(streets: Streets, lane: int) -> Any:
    """A lane's record, to be written."""
    if not streets.lane_index[lane]:
        streets.lanes_marked[0] += 1
        streets.lane_index[lane] = streets.lanes_marked[0]
    return lane_at(streets, lane)


def fleet_of(world: World) -> Fleet:
    return Fleet(*(getattr(world.vehicles, name) for name in Fleet._fields))


@kept_until(Edit.ROADS)
def models_of(world: World) -> Records:
    specs, models = world.cached(Specs), np.zeros(len(world.models), _MODEL)
    for name in ("power", "mass", "length", "top_speed", "acceleration", "braking", "is_car"):
        models[name] = getattr(specs, name)
    models["eases_off"] = specs.has_poles
    for model, row in zip(world.models, models, strict=True):
        reach = model.poles.sideways_reach * 1000 if model.poles else WIDEST_SWEEP
        on_rails = world.road_types.named(model.road_type).is_track
        row["reach"] = 0 if on_rails else min(reach, WIDEST_SWEEP)
        row["is_transit"] = not row["is_car"] and model.kind != "lorry"
    return models


@kept_until(Edit.JUNCTIONS)
class Layout:
    def __init__(self, world: World) -> None:
        self._world = world
        self._ways, self._junctions = np.zeros(1, _WAY), np.zeros(1, _JUNCTION)
        self._rows = self._nodes = self._junction_count = 1
        self.junction_of = np.zeros(1, int32)  # by node
        self._drivers, self._lanes = np.zeros(1, _DRIVER), np.zeros(1, _LANE)
        self._ahead, self._lane_index, self._lanes_marked = np.zeros((3, 1), uint32)

    def empty_streets(self) -> Streets:
        """The streets with nobody on them yet. They are good until the next call."""
        world = self._world
        if self._nodes < len(world.nodes):
            self._add_nodes()
        if self._rows < len(world.segments):
            self._add_rows()
        self._drivers = with_room(self._drivers, len(world.vehicles))
        self._ahead = with_room(self._ahead, 2 * len(world.vehicles))
        self._empty_the_lanes()
        junctions = self._junctions[: self._junction_count]
        return Streets(
            self._drivers,
            world.vehicles.path.view(uint32),
            self._ways,
            self._lanes,
            self._lane_index,
            self._lanes_marked,
            self._ahead,
            junctions,
            np.zeros((len(junctions), RANKS), int64),
            conflicts(),
        )

    def _empty_the_lanes(self) -> None:
        count = LANES_PER_NODE * self._nodes
        self._lanes[: 1 + self._lanes_marked.item()].view(uint8).fill(0)
        self._lanes = with_room(self._lanes, 1 + count)
        self._lane_index = with_room(self._lane_index, count)
        self._lane_index[:count] = self._lanes_marked[0] = 0

    def _add_nodes(self) -> None:
        nodes, first = self._world.nodes, self._junction_count
        fresh = self._nodes + np.flatnonzero(nodes.junction[self._nodes :])
        self._nodes, self._junction_count = len(nodes), first + len(fresh)
        self.junction_of = with_room(self.junction_of, len(nodes))
        self.junction_of[fresh] = np.arange(first, self._junction_count)
        self._junctions = with_room(self._junctions, self._junction_count)
        junctions = self._junctions[first : self._junction_count]
        junctions["node"], junctions["kind"] = fresh, nodes.junction[fresh]
        junctions["major"] = nodes.major[fresh]
        rules = [Regulation.unpack(word) for word in nodes.regulation[fresh].tolist()]
        junctions["cycle"] = [each.cycle_seconds * STEPS_PER_SECOND for each in rules]
        junctions["transit_first"] = [each.transit_first for each in rules]
        junctions["actuated"] = [each.actuated for each in rules]

    def _add_rows(self) -> None:
        world, segments = self._world, self._world.segments
        fresh, self._rows = slice(self._rows, len(segments)), len(segments)
        self._ways = with_room(self._ways, len(segments))
        ways, node = self._ways[fresh], segments.node[fresh]
        _WAY_OF_SHAPE.take(segments.shape[fresh], out=ways)
        for name in ("length", "lane", "beside", "limit", "grip"):
            ways[name] = getattr(segments, name)[fresh]
        ways["junction"] = self.junction_of[node]
        ways["is_bend"] = world.nodes.junction[node] == Junction.WIDE_BEND.value
        between_junctions = (ways["junction"] == 0) | ways["is_bend"]
        ways["may_change"] &= between_junctions & (ways["beside"] != 0)
        reserved = accesses_of(world.nodes.regulation[node]) == Access.BUS_LANE.value
        ways["is_bus_lane"] &= between_junctions & reserved
        ways["has_switch"] = world.cached(Overhead).of_segments().switch[fresh]


def _ways_of_shapes() -> Records:
    """What a way takes from its shape. Some of the flags also depend on its tile."""
    ways = np.zeros(len(SHAPES), _WAY)
    ways["move"], ways["climb"] = MOVE, CLIMB
    ways["offset"] = [round(OFFSET_FROM_MAIN[shape.side_in] * 1000) for shape in SHAPES]
    for name in ("turn", "halt", "exit"):
        ways[name] = [getattr(shape, name) for shape in SHAPES]
    ways["stays_in_second"] = [shape.side_out != Side.MAIN for shape in SHAPES]
    ways["may_change"] = ways["turn"] == Turn.STRAIGHT
    inside = np.where(ways["offset"] > 0, Turn.NEAR_SIDE, Turn.FAR_SIDE)
    ways["is_tight"] = (ways["offset"] != 0) & (ways["turn"] == inside)
    ways["is_bus_lane"] = ways["offset"] > 0
    return ways


_WAY_OF_SHAPE = _ways_of_shapes()
