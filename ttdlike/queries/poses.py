"""The 3D positions of vehicles and their poles at this instant, for drawing and for reports.

Nothing here feeds back into the state, so it is free to use floating point.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints, gather
from ttdlike.geometry import lanes, poles, wires
from ttdlike.geometry.scale import LANE, LEVEL, OUTER_LANE, TILE, WIRE_GAUGE, WIRE_HEIGHT
from ttdlike.sim.electric.poles import MOVING_STEPS
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.traffic.drivers.lane_changing import SWERVE
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.state.transport import BEHIND, PATH_SLOTS, Manoeuvre, PoleState
from ttdlike.world.world import World

# Two points of the body stay on the path, each this share of its length from the middle. Below 0.35
# its ends swing into oncoming buses at a loop's neck; above 0.43 it cuts into the bus ahead.
_GUIDE_SHARE = 0.38
# Wire spans are looked up at these offsets, in metres along the path from where the tip would be on
# a straight road. In a loop it lags, and in a kerb lane on a hill it leads. The offsets are closer
# together than the shortest span is long, so no span between them is missed.
_SPAN_PROBES = np.array([-5.6, -2.2, 1.2, 4.6])
_NUDGES = 0.01, -0.01  # along a shape, to find its direction
_WIDTHS_OF_MANOEUVRES = np.zeros(len(Manoeuvre))
_WIDTHS_OF_MANOEUVRES[[Manoeuvre.SWEEPING, Manoeuvre.PASSING]] = OUTER_LANE - LANE, SWERVE / 1000
_SHORTEST_STRIDE = 0.8  # keeps a vehicle that changes lane from a stand from turning too sharply
# The directions of poles that are off the wire: [stowed or sprung, left or right, ahead/right/up].
_OFF_THE_WIRE = np.array(
    [[(-1, 0, 0.02), (-1, 0, 0.02)], [(-0.55, -0.2, 0.8), (-0.65, 0.15, 0.75)]]
)


class PoleSet(NamedTuple):
    """Arrays of [vehicle, left or right pole, ...], for the vehicles that have poles."""

    which: Ints  # positions in the `Poses`
    lengths: Floats  # [vehicle]
    bases: Floats
    tips: Floats
    spans: Floats
    on_wire: Bools  # [vehicle]; if not, its tips are in the air or in their hooks


class Sections(NamedTuple):
    """The rigid bodies of vehicles. Most have one."""

    which: Ints  # positions in the `Poses`
    number: Ints  # 0 for the front
    position: Floats
    heading: Floats


class Poses:
    """`position` and `heading` are those of the last section."""

    def __init__(self, world: World, ids: Ints) -> None:
        vehicles, specs = world.vehicles, world.cached(Specs)
        self._world = world
        self.ids = ids
        self.model = vehicles.model[ids]
        self._path = vehicles.path.take(ids, 0)
        self._lengths = world.segments.length.take(self._path) / 1000
        self._ends = np.cumsum(self._lengths, axis=1)
        # Between steps a vehicle is shown part way through the stride that it last took.
        to_come = 1 - world.millis % STEP_MILLIS / STEP_MILLIS
        rear = vehicles.along[ids] - vehicles.speed[ids] // STEPS_PER_SECOND * to_come
        self._aside, self._veer = _sideways(world, ids, to_come)
        nose = self._lengths[:, BEHIND] + (rear + specs.length[self.model]) / 1000
        self._centre = nose - specs.length[self.model] / 2000
        halves = specs.sections[self.model] / 2000
        self._middle = nose - halves[:, 0]
        every = np.arange(len(ids))
        guide = halves[:, 0] * 2 * _GUIDE_SHARE
        points = self._points(every, np.array([self._middle - guide, self._middle + guide]).T)
        self.position: Floats = (points[:, 0] + points[:, 1]) / 2
        self.heading: Floats = _unit(points[:, 1] - points[:, 0])
        found = [(every, every * 0, self.position.copy(), self.heading.copy())]
        # The row in `sections` of each vehicle's section that carries any poles, and its middle.
        self._carrier, self._carrier_middle = every.copy(), self._middle.copy()
        carriers, rows = world.cached(_pole_sections).take(self.model), len(ids)
        for number in range(1, halves.shape[1]):
            if len(towed := np.flatnonzero(halves[:, number])):
                self._tow(towed, halves[towed, number - 1], halves[towed, number])
                found.append((towed, towed * 0 + number, self.position[towed], self.heading[towed]))
                reached = np.flatnonzero(carriers[towed] >= number)
                self._carrier[towed[reached]] = rows + reached
                self._carrier_middle[towed[reached]] = self._middle[towed[reached]]
                rows += len(towed)
        self.sections = Sections(*map(np.concatenate, zip(*found, strict=True)))

    def _tow(self, which: Ints, half_ahead: Floats, half: Floats) -> None:
        """Move on to the next section, which hangs from the joint with its axle on the path."""
        joint = self.position[which] - self.heading[which] * half_ahead[:, None]
        self._middle[which] -= half_ahead + half
        axle = self._middle[which] - half * 2 * _GUIDE_SHARE
        self.heading[which] = _unit(joint - self._points(which, axle[:, None])[:, 0])
        self.position[which] = joint - self.heading[which] * half[:, None]

    def carriers(self) -> tuple[Floats, Floats]:
        """The position and heading of each vehicle's section with poles, or else of its last."""
        _, _, position, heading = self.sections
        return gather(position, self._carrier), gather(heading, self._carrier)

    def poles(self) -> PoleSet:
        figures = self._world.cached(_pole_figures)
        which = np.flatnonzero(figures[:, 0].take(self.model))
        length, height, behind = gather(figures, self.model[which]).T
        position, heading = (gather(each, which) for each in self.carriers())
        x, y, z = heading.T
        level = np.hypot(x, y)
        right = np.array([y / level, -x / level, 0 * level]).T
        up = np.array([-x * z / level, -y * z / level, level]).T
        mount = position - heading * behind[:, None] + up * height[:, None]
        bases = np.stack([(mount + right * side * WIRE_GAUGE / 2).T for side in (-1, 1)], 1).T
        trail = np.sqrt(np.maximum(length**2 - (WIRE_HEIGHT - height) ** 2, 0))
        near = self.spans_near(which, (_SPAN_PROBES[:, None] - behind - trail).T)
        tips, spans = poles.solve(bases, length[:, None], heading[:, None], near)
        shares = _shares_of_states(self._world, self.ids[which])
        if len(off := np.flatnonzero(shares[:, PoleState.ON_WIRE] < 1)):
            # Wire positions are defined over every lane, wired or not, so a pole can still be shown
            # coming down from the wire after the wire has ended.
            frame = np.stack([heading, right, up], 1)[off]
            arms = np.einsum("vs,spf,vfi->vpi", shares[off, 1:], _OFF_THE_WIRE, frame)
            on_wire = np.nan_to_num(tips[off] - bases[off]) / length[off, None, None]
            arms += on_wire * shares[off, :1, None] - heading[off, None] * 1e-6
            tips[off] = bases[off] + _unit(arms) * length[off, None, None]
        return PoleSet(which, length, bases, tips, spans, shares[:, PoleState.ON_WIRE] == 1)

    def spans_near(self, which: Ints, offsets: Floats) -> Floats:
        """The wire spans over points that lie `offsets` [vehicle, n] metres ahead of the middle
        of the section with the poles.

        The result is [vehicle, wire, n, start or end, xyz].
        """
        slots, rows, fractions = self._locate(which, self._carrier_middle[which, None] + offsets)
        segments = self._world.segments
        shapes = gather(segments.shape, rows)
        spans = wires.spans_at(shapes, gather(segments.low_wires, rows), fractions)
        spans += self._origins(rows)[:, :, None, None]
        if (lifts := segments.wire_lift.take(self._path.take(which, 0))).any():
            spanned, counts = wires.span_number(shapes, fractions), wires.SPAN_COUNT[shapes]
            spans[..., 2] += _lifts(lifts / 1000, slots, spanned, counts)[..., None]
        return np.moveaxis(spans, 3, 1)

    def _points(self, which: Ints, distances: Floats) -> Floats:
        _, rows, fractions = self._locate(which, distances)
        shapes = gather(self._world.segments.shape, rows)
        points: Floats = self._origins(rows) + lanes.point_on(shapes, fractions)
        if len(off := np.flatnonzero(self._aside[which])):
            which, shapes, fractions = which[off], shapes[off], fractions[off]
            ahead = distances[off] - self._centre[which, None]
            aside = self._aside[which, None] + self._veer[which, None] * ahead
            after, before = (lanes.point_on(shapes, (fractions + d).clip(0, 1)) for d in _NUDGES)
            x, y = np.moveaxis(_unit((after - before)[..., :2]), -1, 0)
            points[off] += np.stack([y, -x, 0 * x], -1) * aside[..., None]
        return points

    def _locate(self, which: Ints, distances: Floats) -> tuple[Ints, Ints, Floats]:
        """Find the slot, segment and fraction of it that lie [vehicle, n] metres into the paths."""
        slots = (gather(self._ends, which).T[:-1, None] < distances.T).sum(0).T
        at = (which * PATH_SLOTS + slots.T).T
        ends, lengths, rows = (
            gather(each.ravel(), at) for each in (self._ends, self._lengths, self._path)
        )
        return slots, rows, (1 - (ends - distances) / np.maximum(lengths, 1)).clip(0, 1)

    def _origins(self, rows: Ints) -> Floats:
        table = self._world.segments
        x, y, level = (column.take(rows.T) for column in (table.x, table.y, table.level))
        return np.array([x * TILE, y * TILE, level * LEVEL]).T


def _sideways(world: World, ids: Ints, to_come: float) -> tuple[Floats, Floats]:
    """The metres that vehicles are to the right of their lanes, and the slope of their courses."""
    vehicles, hand = world.vehicles, -1 if world.setup.left_hand else 1
    drift = vehicles.drift[ids] / 1000
    aside = vehicles.aside[ids] / 1000 - drift * to_come
    stride = np.maximum(vehicles.speed[ids] / 1000 / STEPS_PER_SECOND, _SHORTEST_STRIDE)
    # A vehicle is straight as it sets off and as it arrives, so its ends stay between the lanes.
    width = _WIDTHS_OF_MANOEUVRES[vehicles.manoeuvre[ids]]
    spare = np.minimum(abs(aside), width - abs(aside)).clip(0)
    most = spare * 2000 / world.cached(Specs).length[vehicles.model[ids]]
    return aside * hand, (drift / stride).clip(-most, most) * hand


@kept_until(Edit.ROADS)
def _pole_figures(world: World) -> Floats:
    every = (model.poles for model in world.models)
    return np.array(
        [(p.length, p.base_height, p.base_behind_middle) if p else (0, 0, 0) for p in every]
    )


@kept_until(Edit.ROADS)
def _pole_sections(world: World) -> Ints:
    """For each model, the number of the section that carries any poles."""
    return np.array([((m.poles and m.poles.section) or len(m.bodies)) - 1 for m in world.models])


def _shares_of_states(world: World, ids: Ints) -> Floats:
    """The weights [vehicle, PoleState] that blend poles from their old state to their new one."""
    vehicles, each = world.vehicles, np.eye(len(PoleState))
    state = vehicles.poles[ids]
    done = (world.millis / STEP_MILLIS - vehicles.poles_moved[ids]) / MOVING_STEPS[state]
    before = each[vehicles.poles_before[ids]]
    shares: Floats = before + (each[state] - before) * lanes.eased(done)[:, None]
    return shares


def _lifts(by_slot: Floats, slots: Ints, span: Ints, spans: Ints) -> Floats:
    """How far the ends of spans are raised to meet a pack's painted wires.

    Adjacent tiles must agree on the height where they meet, or a pole would lose its wire there. So
    two painted wires meet halfway. The game's own wires are drawn at their true height, so a
    painted wire goes all the way to meet one.
    """
    each, last = np.arange(len(by_slot))[:, None], by_slot.shape[1] - 1
    here = by_slot[each, slots]
    before = np.where(span == 0, by_slot[each, np.maximum(slots - 1, 0)], here)
    after = np.where(span == spans - 1, by_slot[each, np.minimum(slots + 1, last)], here)
    beside = np.stack([before, after], -1)
    lifts: Floats = (beside + here[..., None]) / 2 * (beside * here[..., None] != 0)
    return lifts


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    return units
