"""The trail that a line's vehicles leave, so that those behind need not work the way out again.

A *mark* is a segment and an aim that a line has had, with a link to the mark that came next. None
of this is state: a vehicle that finds no mark to follow asks `paths`, and gets the same answer.
"""

import numpy as np

from ttdlike.arrays import Ints, Records, record, with_room
from ttdlike.kernels import hot_kernel
from ttdlike.sim.traffic import paths
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.transport import PATH_SLOTS
from ttdlike.world.world import World

_MARK = record(line=np.int32, row=np.int32, aim=np.int32, next=np.uint32)
_LAST = PATH_SLOTS - 1


@kept_until(Edit.LINES)
class Trails:
    def __init__(self, world: World) -> None:
        self._world = world
        self._marks, self._numbers = np.zeros(1, _MARK), dict[tuple[int, int, int], int]()
        self._reached = np.zeros(1, np.uint32)  # by vehicle: the mark at the end of its path

    def extend(self, ids: Ints) -> None:
        """Fill the last slot for those of lines' vehicles that have just entered new segments."""
        world, vehicles, lost = self._world, self._world.vehicles, np.empty_like(ids)
        self._reached = with_room(self._reached, len(vehicles))
        columns = vehicles.line, vehicles.path, vehicles.aims, world.segments.beside
        for vehicle in lost[: _follow(self._marks, self._reached, columns, ids, lost)].tolist():
            paths.fill(world, vehicle, _LAST)
            before, last = self._mark(vehicle, _LAST - 1), self._mark(vehicle, _LAST)
            self._marks["next"][before] = self._reached[vehicle] = last

    def _mark(self, vehicle: int, slot: int) -> int:
        vehicles = self._world.vehicles
        line = vehicles.line.item(vehicle)
        key = line, vehicles.path.item(vehicle, slot), vehicles.aims.item(vehicle, slot)
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self._numbers) + 1
            self._marks = with_room(self._marks, number + 1)
            self._marks[number] = (*key, 0)
        return number


@hot_kernel
def _follow(
    marks: Records, reached: Ints, columns: tuple[Ints, Ints, Ints, Ints], ids: Ints, lost: Ints
) -> int:
    """Returns how many found no mark to follow. They are put in `lost`."""
    lines, path, aims, beside = columns
    count = 0
    for vehicle in ids:
        if not lines[vehicle]:
            continue
        mark, row = marks[reached[vehicle]], path[vehicle, _LAST - 1]
        is_there = row == mark.row or (row != 0 and row == beside[mark.row])
        is_ours = mark.line == lines[vehicle] and mark.aim == aims[vehicle, _LAST - 1]
        if is_there and is_ours and mark.next:
            onward = marks[mark.next]
            path[vehicle, _LAST], aims[vehicle, _LAST] = onward.row, onward.aim
            reached[vehicle] = mark.next
        else:
            lost[count] = vehicle
            count += 1
    return count
