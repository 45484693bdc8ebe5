"""How many vehicles each inherited line has, and where they are when the game begins."""

import heapq
import math
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.cities.transit.routes import Frequency
from ttdlike.geometry.edges import STRAIGHTS
from ttdlike.sim.lines import timetable
from ttdlike.sim.lines.calls import lap_of
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.sim.roads.segments import SegmentIndex
from ttdlike.sim.traffic import paths
from ttdlike.world.clock import day_of
from ttdlike.world.lookup import model_of
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import PIECE_MASK, Cover
from ttdlike.world.state.transport import BEHIND, REAR
from ttdlike.world.world import World

_GOLDEN_SHARE = 0.382
_RUSH_HOURS = 2  # the morning's, on the clock
SHORTEST_HEADWAY_SECONDS = 60
# One lane with stops and junctions on it takes a vehicle this often, and still has room for cars.
LANE_HEADWAY_SECONDS = 25


class Loading:
    """The vehicles a second that lines send along each lane."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._flows = np.zeros(0)

    def numbered(self, lanes: Iterable[Hashable]) -> Ints:
        numbers = [self._numbers.setdefault(lane, len(self._numbers)) for lane in lanes]
        self._flows = np.pad(self._flows, (0, len(self._numbers) - len(self._flows)))
        return np.array(numbers)

    def take(self, lanes: Ints, lap_seconds: float) -> bool:
        """Add a vehicle that goes round these lanes, if all have room."""
        has_room = self._flows[lanes].max() + 1 / lap_seconds <= 1 / LANE_HEADWAY_SECONDS
        self._flows[lanes] += has_room / lap_seconds
        return bool(has_room)


def fleets_wanted(world: World, frequencies: dict[int, Frequency]) -> dict[int, int]:
    """By line. As many vehicles then pass in the game's rush as pass in the real one."""
    wanted = {}
    for line, frequency in frequencies.items():
        headway = day_of(world).daytime / (_RUSH_HOURS * frequency.rush)
        vehicles = _lap_seconds(world, line) / max(headway, SHORTEST_HEADWAY_SECONDS)
        wanted[line] = max(1, round(vehicles))
    return wanted


def fleets_that_fit(world: World, wanted: dict[int, int]) -> dict[int, int]:
    """Each line has one vehicle. Those with least of what they want then take what room is left."""
    loading, fleets = Loading(), dict.fromkeys(wanted, 0)
    lanes = {line: loading.numbered(hop.lane for hop in loop_of(world, line)) for line in wanted}
    queue = [(0.0, line) for line in sorted(wanted)]
    while queue:
        _, line = heapq.heappop(queue)
        if loading.take(lanes[line], _lap_seconds(world, line)):
            fleets[line] += 1
            if fleets[line] < wanted[line]:
                heapq.heappush(queue, (fleets[line] / wanted[line], line))
    return {line: max(1, count) for line, count in fleets.items()}


def service_levels(frequency: Frequency) -> list[int]:
    return [min(100, math.ceil(100 * each / frequency.rush)) for each in frequency]


def put_into_service(world: World, lines: Sequence[int]) -> None:
    """Spread each fleet round its circuit, so that the game opens on a network at work."""
    vehicles, index, tiles = world.vehicles, world.cached(SegmentIndex), world.tiles
    # On plain straight road a vehicle need have claimed nothing.
    free = np.isin(tiles.road & PIECE_MASK, STRAIGHTS) & (tiles.cover == Cover.GRASS)
    for tile in (*world.cached(Spans).over, *world.cached(Spans).under):
        free[tile] = False
    for line in lines:
        loop, fleet = loop_of(world, line), vehicles.of_line(line).tolist()
        xs, ys = np.array([hop.lane.tile for hop in loop]).T
        for number, vehicle in enumerate(fleet):
            if not len(places := np.flatnonzero(free[xs, ys] & np.roll(free[xs, ys], -1))):
                break
            # Lines that share a street start at different points of it.
            ideal = (number + line * _GOLDEN_SHARE % 1) * len(loop) / len(fleet)
            at = places.item(abs(places - ideal).argmin())
            free[xs.take([at, at + 1], mode="wrap"), ys.take([at, at + 1], mode="wrap")] = False
            for slot, hop in ((BEHIND, loop[at - 1]), (REAR, loop[at])):
                row = index.row_of(hop.lane, hop.shape)
                vehicles.path[vehicle, slot], vehicles.aims[vehicle, slot] = row, hop.aim
            paths.fill(world, vehicle, REAR + 1)
            vehicles.charge[vehicle] = 1000 * model_of(world, line).battery_kwh
    timetable.publish(world)


def _lap_seconds(world: World, line: int) -> float:
    calls = lap_of(world, line).calls
    return sum(call.forecast_millis + timetable.USUAL_DWELL_MILLIS for call in calls) / 1000
