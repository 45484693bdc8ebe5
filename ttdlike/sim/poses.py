"""Where vehicles and their poles are in 3D at this instant: what is drawn and reported.

Nothing here feeds back into the state, so it is free to use floating point.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry import lanes, poles, wires
from ttdlike.geometry.scale import LEVEL, TILE, WIRE_GAUGE, WIRE_HEIGHT
from ttdlike.sim.physics import Specs
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.tables import BEHIND
from ttdlike.world.world import World

# Two points of the body stay on the path, this share of its length from the middle. Below 0.35
# its ends swing into oncoming buses at a loop's neck; above 0.43 it cuts into the one ahead.
_GUIDE_SHARE = 0.38
# Where a tip may be, in metres along the path from where it would be on a straight: in a loop
# it lags. They are closer together than the shortest span is long, so none between is missed.
_SPAN_PROBES = np.array([-6.0, -2.0, 2.0])


class PoleSet(NamedTuple):
    """Arrays of [vehicle, left or right pole, ...], for the vehicles that have poles."""

    which: Ints  # positions in the `Poses`
    lengths: Floats  # [vehicle]
    bases: Floats
    tips: Floats
    spans: Floats


class Poses:
    def __init__(self, world: World, ids: Ints) -> None:
        vehicles = world.vehicles
        self._world = world
        self.ids = ids
        self.model = vehicles.model[ids]
        self._path = vehicles.path[ids]
        self._lengths = world.segments.length[self._path] / 1000
        self._ends = np.cumsum(self._lengths, axis=1)

        # Between steps a vehicle is shown part way through the stride that it last took.
        to_come = 1 - world.millis % STEP_MILLIS / STEP_MILLIS
        rear = vehicles.along[ids] - vehicles.speed[ids] // STEPS_PER_SECOND * to_come
        length = world.cached(Specs).length[self.model] / 1000
        self._middle = self._lengths[:, BEHIND] + rear / 1000 + length / 2

        guides = self._middle[:, None] + length[:, None] * np.array([-_GUIDE_SHARE, _GUIDE_SHARE])
        rows, fractions = self._locate(np.arange(len(ids)), guides)
        points = self._origins(rows) + lanes.point_on(world.segments.shape[rows], fractions)
        self.position: Floats = points.mean(1)
        chord = points[:, 1] - points[:, 0]
        self.heading: Floats = chord / np.linalg.norm(chord, axis=1, keepdims=True)

    def poles(self) -> PoleSet:
        figures = np.array(
            [
                (p.length, p.base_height, p.base_behind_middle) if (p := model.poles) else (0, 0, 0)
                for model in self._world.models
            ]
        )[self.model]
        which = np.flatnonzero(figures[:, 0])
        length, height, behind = figures[which].T
        heading = self.heading[which]
        right = np.stack([heading[:, 1], -heading[:, 0], np.zeros(len(which))], 1)
        right /= np.linalg.norm(right, axis=1, keepdims=True)
        up = np.cross(right, heading)
        mount = self.position[which] - heading * behind[:, None] + up * height[:, None]
        bases = mount[:, None] + right[:, None] * np.array([[-WIRE_GAUGE / 2], [WIRE_GAUGE / 2]])

        trail = np.sqrt(np.maximum(length**2 - (WIRE_HEIGHT - height) ** 2, 0))
        probes = (self._middle[which] - behind - trail)[:, None] + _SPAN_PROBES
        rows, fractions = self._locate(which, probes)
        segments = self._world.segments
        # [vehicle, probe, end, wire, xyz]
        candidates = wires.spans_at(segments.shape[rows], segments.low_wires[rows], fractions)
        candidates += self._origins(rows)[:, :, None, None]
        contacts = poles.solve(
            bases.reshape(-1, 3),
            length.repeat(2),
            heading.repeat(2, axis=0),
            np.moveaxis(candidates, 3, 1).reshape(-1, len(_SPAN_PROBES), 2, 3),
        )
        tips, spans = contacts.tips.reshape(-1, 2, 3), contacts.spans.reshape(-1, 2, 2, 3)
        return PoleSet(which, length, bases, tips, spans)

    def _locate(self, which: Ints, distances: Floats) -> tuple[Ints, Floats]:
        """The segments at [vehicle, n] metres into the windows, and how far along each."""
        slots = (distances[:, :, None] > self._ends[which, None, :-1]).sum(2)
        at = which[:, None], slots
        fractions = 1 - (self._ends[at] - distances) / self._lengths[at]
        return self._path[at], fractions.clip(0, 1)

    def _origins(self, rows: Ints) -> Floats:
        table = self._world.segments
        return np.stack([table.x[rows] * TILE, table.y[rows] * TILE, table.level[rows] * LEVEL], -1)
