"""What every vehicle on the road can see ahead of it, worked out afresh each step.

Arrays are indexed [vehicle] or [slot, vehicle]. A slot is a position in the vehicle's path, and
slot 0 is the segment under its rear bumper. Vehicles are numbered by position in `ids`. Distances
are millimetres along the vehicle's own path.

A vehicle counts as being in the lane of its *rear* bumper. So a follower keeps clear until the
whole of its leader has left their shared lane, even if the two part ways at a junction.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.lanes import HALTS
from ttdlike.sim.roads.physics import GAP, Specs
from ttdlike.world.transport import PATH_SLOTS, REAR
from ttdlike.world.world import World

FAR = np.int32(1 << 27)
STOP_LINE = 1_000
_ALONG_BITS, _VEHICLE_BITS = 17, 22
SLOTS = np.arange(PATH_SLOTS - REAR, dtype=np.int8)[:, None]


def slots_from(first: Ints) -> Bools:
    """[slot, vehicle]: whether the slot is at or after that vehicle's `first`."""
    return first <= SLOTS


def least(distances: Ints, where: Bools) -> Ints:
    """Each vehicle's least distance over the slots in `where`; about `FAR` if there are none."""
    nearest: Ints = (distances + ~where * FAR).min(0)
    return nearest


class Lookahead:
    def __init__(self, world: World, ids: Ints) -> None:
        vehicles, segments = world.vehicles, world.segments
        self.ids = ids
        self.each = np.arange(len(ids))
        # This is the game's innermost loop. `take` is quicker than indexing, and "wrap" spares it
        # a check of each index.
        self.model = vehicles.model.take(ids).astype(np.intp)
        self.length = world.cached(Specs).length.take(self.model)
        self.speed = vehicles.speed.take(ids)
        self.cleared = vehicles.cleared.take(ids)

        self.path = vehicles.path.take(ids, 0)[:, REAR:].T.astype(np.intp, order="C")
        self.shape = segments.shape.take(self.path, mode="wrap")
        self.lane = segments.lane.take(self.path, mode="wrap")
        self.junction = segments.junction.view(np.bool_).take(self.path, mode="wrap")
        along = vehicles.along.take(ids)
        lengths = segments.length.take(self.path, mode="wrap")
        # A bend between two junctions is too short for a long vehicle to wait in.
        cramped = lengths[1:-1] < self.length + STOP_LINE
        self.junction[1:-1] |= cramped & self.junction[:-2] & self.junction[2:]
        # The distance from the rear bumper to the start of each segment.
        self.start = np.empty_like(lengths)
        self.start[0] = -along
        for slot in range(1, len(lengths)):
            np.add(self.start[slot - 1], lengths[slot - 1], out=self.start[slot])

        # How far each may move before it must stand: at its path's end, a stop, a junction.
        self.to_end = self.start[-1] + lengths[-1] - self.length
        to_kerb = self.start + (lengths - self.length >> 1)
        self.to_call = least(to_kerb, HALTS.take(self.shape, mode="wrap") & (to_kerb > 0))
        self.to_call *= vehicles.dwell.take(ids) == 0
        self.to_junction = self.stop_line(self.cleared)

        self.ahead, self.gaps = self._vehicles_ahead(along, len(segments))
        # With the slot packed into the low bits, one `min` finds the least gap and its slot. That
        # is quicker than `argmin`.
        nearest = (np.minimum(self.gaps, FAR >> 1) << 3 | SLOTS).min(0)
        self.leader = self.ahead.take((nearest & 7) * np.intp(len(ids)) + self.each)
        self.gap = np.maximum(nearest >> 3, 0)

    def stop_line(self, from_slot: Ints, which: Ints | slice = slice(None)) -> Ints:
        """How far vehicles may move before the first junction at or after `from_slot`."""
        barred = self.junction[:, which] & slots_from(from_slot)
        nearest = least(self.start[:, which], barred)
        distance: Ints = np.maximum(nearest - self.length[which] - STOP_LINE, 0)
        return distance

    def own_limit(self) -> Ints:
        """How far each vehicle could move on an empty road."""
        limit: Ints = np.minimum(np.minimum(self.to_end, self.to_call), self.to_junction)
        return limit

    def sure_run(self) -> Ints:
        """How far each vehicle is certain to get, counting on the two ahead of it to move up."""
        limit = self.own_limit()
        run: Ints = np.minimum(limit, self.gap)
        for _ in range(2):
            run = np.minimum(limit, self.gap + run.take(self.leader, mode="clip"))
        return run

    def _vehicles_ahead(self, along: Ints, lane_count: int) -> tuple[Ints, Ints]:
        """For each slot, the nearest vehicle ahead in its lane and the gap to it.

        Where the lane is empty, the vehicle's number is `len(ids)` and the gap is about `FAR`.
        """
        positions = self.lane[0].astype(np.int64) << _ALONG_BITS | along
        keys = np.sort(positions << _VEHICLE_BITS | self.each)
        order = (keys & (1 << _VEHICLE_BITS) - 1).astype(np.int32)
        lanes = keys >> _ALONG_BITS + _VEHICLE_BITS
        follows = lanes[:-1] == lanes[1:]
        hindmost = np.full(lane_count, nobody := len(along), np.int32)
        starts_lane = np.append(True, ~follows)
        hindmost[lanes[starts_lane]] = order[starts_lane]

        ahead = hindmost.take(self.lane, mode="wrap")
        ahead[0] = nobody
        ahead[0, order[:-1][follows]] = order[1:][follows]
        gaps = self.start + np.append(along, FAR).take(ahead, mode="clip") - (self.length + GAP)
        return ahead, gaps
