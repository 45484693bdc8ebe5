"""Small worlds for tests, built with the players' own commands."""

import random
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import settings
from msgspec.structs import replace

from ttdlike.actors.passing_time import advance
from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads.add_traffic import AddTraffic
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge, BuildTunnel
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.set_junction import SetJunction
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CreateLine
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.content.road_types import RoadTypes
from ttdlike.content.travel import Way
from ttdlike.geometry.edges import NE, STEPS, STRAIGHTS, SW
from ttdlike.geometry.lanes import Shape
from ttdlike.packs.library import Library
from ttdlike.queries.poses import Poses
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.events import TowReason, VehicleTowed
from ttdlike.world.state.people import Setback
from ttdlike.world.state.tiles import TOWN, Cover, TileState, building_detail
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate
from ttdlike.worldgen.railways import lay_track
from ttdlike.worldgen.towns import move_in

# For a property test that plays a whole game for each example: 2, or 15 in the thorough profile.
few_examples = settings(max_examples=settings().max_examples // 50)

MIDDLE = 30, 30


def long_case(*values):
    return pytest.param(*values, marks=pytest.mark.long)


def sweep_case(*values):
    return pytest.param(*values, marks=[pytest.mark.long, pytest.mark.sweep])


def long_seeds(first, *others):
    """Makes a test that takes a `seed` a long one. All but the first seed need `--sweep`."""
    return pytest.mark.parametrize("seed", [long_case(first), *map(sweep_case, others)])


@cache
def road_types():
    return Library().road_types()


@cache
def art():
    return Library().art()


def flat_world(towns=0, sandbox=True, seed=1, year=1960, types=None, population=None, left=False):
    setup = Setup(64, seed, year, sandbox, left_hand=left)
    return generate(
        setup, Landscape(towns=towns, flat=True, population=population), types or road_types()
    )


def edited_types(**changes):
    """The bundled types with some properties changed, by label."""
    return RoadTypes(replace(road, **changes.get(road.label, {})) for road in road_types())


def slow_down(world, key, kmh):
    world.models = tuple(replace(m, speed_kmh=kmh) if m.key == key else m for m in world.models)
    world.drop_caches()


def railway(world, y=15, xs=range(2, 40)):
    lay_track(world, [((x, y), Shape(NE, SW)) for x in xs])
    world.drop_caches()


def raise_hill(world, xs, ys, levels=1):
    """A plateau over these corners, with sides that fall a level a tile."""
    x, y = np.indices(world.tiles.height.shape)
    away = np.maximum.reduce([xs[0] - x, x - xs[1], ys[0] - y, y - ys[1]]).clip(0)
    world.tiles.height[:] = np.maximum(world.tiles.height, (1 + levels - away).clip(0))


def do(world, command):
    plan = command.execute(world)
    assert isinstance(plan, Plan), plan
    return plan


def refused(world, command):
    before = world.digest()
    refusal = command.execute(world)
    assert isinstance(refusal, Refusal)
    assert world.digest() == before
    return refusal


def road(world, *corners, type="ELRD", **options):
    for start, end in pairwise(corners):
        do(world, BuildRoad(start, end, type, **options))


def line(world, tiles, vehicles=1, kind="trolleybus", **options):
    """A line through stops on these tiles, building those that are missing."""
    built = {world.stops.tile(stop): stop for stop in np.flatnonzero(world.stops.owner).tolist()}
    stops = tuple(built.get(tile) or do(world, BuildStop(tile)).created for tile in tiles)
    return do(world, CreateLine(stops, kind, vehicles, **options)).created


def shuttle(vehicles=3, kind="trolleybus", type="ELRD"):
    """One straight road with a loop at each end, a depot, and line 1 between two stops."""
    world = flat_world()
    road(world, (4, 9), (24, 9), type=type)
    do(world, BuildDepot((6, 10), type))
    line(world, [(8, 9), (21, 9)], vehicles, kind)
    return world


def town_with_line(vehicles=4, seed=1, population=None):
    """A flat town, with line 1 along its high street and line 2 along the one across it."""
    world = flat_world(towns=1, seed=seed, population=population)
    centre = world.towns.tile(1)
    interchange = centre[0] + 1, centre[1]
    for axis, pieces in ((0, 10), (1, 5)):
        step = np.eye(2, dtype=int)[axis]
        run = [tuple((centre + step * distance).tolist()) for distance in range(-15, 16)]
        straight = [tile for tile in run if world.tiles.road_at(tile).pieces == pieces]
        line(world, sorted({*straight[1::4], interchange}, key=sum), vehicles, "bus")
    depot = next(
        command
        for x, y in np.ndindex(64, 64)
        if isinstance((command := BuildDepot((x, y), "ROAD")).plan(world), Plan)
    )
    do(world, depot)
    return world


def tangle(seed):
    """Wired streets at random over random hills, with a depot; and tiles that could take stops."""
    chance = random.Random(seed)
    world = flat_world()
    for _ in range(3):
        x, y = chance.randrange(8, 22), chance.randrange(8, 22)
        raise_hill(world, (x, x + chance.randrange(4)), (y, y + chance.randrange(4)), 2)
    road(world, (1, 3), (8, 3), (8, 4))
    do(world, BuildDepot((2, 4), "ELRD"))
    for _ in range(40):
        start = tuple(chance.choice(np.argwhere(world.tiles.road[4:]).tolist()) + np.array([4, 0]))
        end = np.add(start, np.multiply(chance.choice(STEPS), chance.randrange(1, 7))).clip(4, 24)
        label = chance.choice(["ELRD", "AVEW"])
        BuildRoad(tuple(map(int, start)), tuple(end.tolist()), label).execute(world)
    straight = np.argwhere(np.isin(world.tiles.road & 15, STRAIGHTS)).tolist()
    return world, [(3, 3), *map(tuple, chance.sample(straight[1:], 5))]


def crossings(turned=False):
    """Line 1 takes a bridge over line 2, a tunnel under line 3, and a bridge over a river."""

    def at(x, y):
        return (y, x) if turned else (x, y)

    world = flat_world()
    raise_hill(world, *at((18, 21), (4, 15)), 2)
    (world.tiles.height.T if turned else world.tiles.height)[27:30] = 0
    do(world, BuildBridge(at(9, 9), at(12, 9), "ELRD"))
    do(world, BuildTunnel(at(16, 9), "ELRD"))
    do(world, BuildBridge(at(26, 9), at(29, 9), "ELRD"))
    road(world, at(4, 9), at(33, 9))
    road(world, at(10, 5), at(10, 13))
    road(world, at(10, 9), at(11, 9), at(11, 10))
    road(world, at(19, 6), at(19, 12))
    for tile in (at(5, 10), at(9, 13), at(20, 12)):
        do(world, BuildDepot(tile, "ELRD"))
    for stops in ([(6, 9), (32, 9)], [(10, 6), (10, 11)], [(19, 9), (19, 11)]):
        line(world, [at(*stop) for stop in stops], 2)
    return world


def label_at(world, tile):
    road = world.tiles.road_at(tile)
    return world.road_types[road.type].label if road.pieces else None


def wait(world, seconds):
    advance(world, round(seconds * 1000))


def longest_wait_seconds(world):
    """Of the vehicles that traffic is holding up now."""
    return world.vehicles.waited.max() / STEPS_PER_SECOND


def hold_at_its_stop(world, vehicle, seconds):
    """Wait until the vehicle calls at a stop, and keep it there."""
    while not world.vehicles.dwell[vehicle] or world.vehicles.drawn_up[vehicle]:
        wait(world, 0.1)
    world.vehicles.dwell[vehicle] = seconds * STEPS_PER_SECOND


def poses(world):
    return Poses(world, world.vehicles.on_road())


def overlapping(world):
    """Pairs of vehicles whose bodies intersect."""
    every = poses(world)
    found, ids = every.sections, every.ids[every.sections.which]
    level = abs(found.position[:, None, 2] - found.position[:, 2]) < 3.3
    centre, ahead = found.position[:, :2], found.heading[:, :2]
    half = world.cached(Specs).sections[every.model[found.which], found.number] / 2000
    axes = np.stack([ahead, ahead[:, ::-1] * [1, -1]], 1)
    half_width = np.where(world.cached(Specs).is_car[every.model[found.which]], 0.9, 1.25)
    extents = axes * np.stack([half, half_width], 1)[..., None]
    pairs = []
    close = np.linalg.norm(centre[:, None] - centre, axis=2) < 12
    for a, b in np.argwhere(np.triu(close & level & (ids[:, None] != ids), 1)):
        tests = np.concatenate([axes[a], axes[b]])
        reach = abs(np.concatenate([extents[a], extents[b]]) @ tests.T).sum(0)
        if (abs(tests @ (centre[a] - centre[b])) < reach).all():
            pairs.append((ids[a], ids[b]))
    return pairs


def put_building(world, tile, kind, town):
    detail = building_detail(BUILDING_INDEX[kind], 0)
    world.tiles.put(tile, TileState(cover=Cover.BUILDING, detail=detail))
    world.buildings.append(place=world.place_of(tile), town=town)


def two_quarters(length, homes, workplaces, hill=0, type="ROAD", seed=1):
    """A town of one street along y = 9, with these homes at one end and work at the other."""
    world = flat_world(sandbox=False, seed=seed)
    raise_hill(world, (length // 2 + hill, 64), (0, 64), hill)
    BuildRoad((2, 9), (2 + length, 9), type).draft(plan := Plan(world, TOWN))
    plan.apply()
    town = world.towns.append(x=2 + length // 2, y=9, radius=length // 2 + 2)
    for kinds, start, step in ((homes, 4, 1), (workplaces, length, -1)):
        for number, kind in enumerate(kinds):
            along, row = divmod(number, 10)
            tile = start + step * along, 9 + (row // 2 + 1) * (-1) ** (row + 1)
            put_building(world, tile, kind, town)
    world.drop_caches()
    move_in(world)
    return world


def ladder(vehicles=3, kind="trolleybus", type="ELRD"):
    """Line 1 has four stops along y = 30. A plain street along y = 34 bypasses the middle two."""
    world = flat_world()
    road(world, (14, 30), (46, 30), type=type)
    road(world, (22, 30), (22, 34), (38, 34), (38, 30), type="ROAD")
    for x in (27, 33):
        road(world, (x, 30), (x, 34), type="ROAD")
    do(world, BuildDepot((16, 29), type))
    line(world, [(18, 30), (25, 30), (35, 30), (42, 30)], vehicles, kind)
    return world


def crossroads(type="ROAD", across=None, arm=20, left=False, **rules):
    """Two streets that cross at `MIDDLE`. `rules` are those of `SetJunction`."""
    world, (x, y) = flat_world(left=left), MIDDLE
    road(world, (x - arm, y), (x + arm, y), type=type)
    road(world, (x, y - arm), (x, y + arm), type=across or type)
    if rules:
        do(world, SetJunction(MIDDLE, **rules))
    return world


def flow(world, start, goal, per_hour):
    return do(world, AddTraffic(start, goal, per_hour)).created


def flows_across(world, along_x, along_y, arm=20):
    """Cars that go straight on from each arm of `crossroads`: two flows along x, then two on y."""
    x, y = MIDDLE
    for (dx, dy), per_hour in (((arm, 0), along_x), ((0, arm), along_y)):
        for sign in (1, -1) if per_hour else ():
            flow(world, (x - sign * dx, y - sign * dy), (x + sign * dx, y + sign * dy), per_hour)


def mean_kmh(world, seconds, lines=(1,)):
    """Of those of their vehicles that are on the road, with their stops."""
    speeds = []
    for _ in range(seconds):
        wait(world, 1)
        ids = world.vehicles.in_service()
        speeds.append(world.vehicles.speed[ids[np.isin(world.vehicles.line[ids], lines)]])
    return np.concatenate(speeds).mean() * 0.0036


class JamWatch:
    """Counts what jams cost from now on. The game keeps only each citizen's last setback."""

    def __init__(self, world):
        self.world, self.tows, self.cars_left = world, [], 0
        self._arrived_before, self._left = self._arrived(), self._have_left_cars()

    def look(self):
        """Call this at least every 10 seconds."""
        left = self._have_left_cars()
        self.cars_left += len(left - self._left)
        self._left, events = left, self.world.events
        assert len(events) < events.maxlen
        self.tows += [
            e for e in events if isinstance(e, VehicleTowed) and e.reason is TowReason.JAMMED
        ]
        events.clear()

    @property
    def share_of_cars_left(self):
        return self.cars_left / (self.cars_left + self._arrived() - self._arrived_before)

    def _arrived(self):
        return self.world.ages.ended[:, [Way.CAR, Way.ELECTRIC, Way.TAXI]].sum()

    def _have_left_cars(self):
        citizens = self.world.citizens
        ids = np.flatnonzero(citizens.setback == Setback.JAM)
        return set(zip(ids.tolist(), citizens.set_out[ids].tolist(), strict=True))


def sightings(world, seconds, every=0.4):
    """A record for each vehicle at each look, with no overlap at any. Places are in metres."""
    looks, vehicles = [], world.vehicles
    for _ in range(round(seconds / every)):
        wait(world, every)
        assert not overlapping(world), world.second
        found = poses(world)
        ids, second = found.ids, np.full(len(found.ids), world.millis / 1000)
        figures = vehicles.line[ids], vehicles.flow[ids], vehicles.speed[ids], vehicles.dwell[ids]
        looks.append([second, ids, *figures, *found.position.T[:2], *found.heading.T[:2]])
    columns = [np.concatenate(column) for column in zip(*looks, strict=True)]
    return np.rec.fromarrays(columns, names="second,id,line,flow,speed,dwell,x,y,to_x,to_y")
