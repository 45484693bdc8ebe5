"""The 3D positions of vehicles and their poles at this instant, for drawing and for reports.

Nothing here feeds back into the state, so it is free to use floating point.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry import lanes, poles, wires
from ttdlike.geometry.scale import LANE, LEVEL, OUTER_LANE, TILE, WIRE_GAUGE, WIRE_HEIGHT
from ttdlike.queries.placing.bodies import Bodies, Courses, place_bodies
from ttdlike.queries.placing.builds import builds_of
from ttdlike.queries.placing.paths import Roads
from ttdlike.queries.placing.spans import find_spans
from ttdlike.sim.electric.poles import MOVING_STEPS
from ttdlike.sim.traffic.drivers.lane_changing import SWERVE
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.state.transport import BEHIND, Manoeuvre, PoleState
from ttdlike.world.world import World

# Wire spans are looked up at these offsets, in metres along the path from where the tip would be on
# a straight road. In a loop it lags, and in a kerb lane on a hill it leads. The offsets are closer
# together than the shortest span is long, so no span between them is missed.
_SPAN_PROBES = np.array([-5.6, -2.2, 1.2, 4.6])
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
    def __init__(self, world: World, ids: Ints) -> None:
        vehicles = world.vehicles
        self._world = world
        self.ids = ids
        self.model = vehicles.model[ids]
        self._builds = builds = builds_of(world, self.model)
        self._path = vehicles.path.take(ids, 0)
        # Between steps a vehicle is shown part way through the stride that it last took.
        to_come = 1 - world.millis % STEP_MILLIS / STEP_MILLIS
        rear = vehicles.along[ids] - vehicles.speed[ids] // STEPS_PER_SECOND * to_come
        length, sections = builds.length, builds.sections
        nose = (world.segments.length.take(self._path[:, BEHIND]) + rear) / 1000 + length
        sideways = _sideways(world, ids, length, to_come)
        courses = Courses(self._path, nose, nose - length / 2, *sideways, sections)
        position, heading = np.empty((2, *sections.shape, 3))
        bodies = Bodies(position, heading, np.empty(sections.shape))
        place_bodies(_roads_of(world), lanes.POINTS, courses, bodies)
        # From here on, each vehicle's sections are consecutive rows.
        self._bodies = Bodies(*(each.reshape(-1, *each.shape[2:]) for each in bodies))
        self.sections = Sections(builds.which, builds.number, *self._placed(builds.rows))

    @cached_property
    def position(self) -> Floats:
        """Of each vehicle's last section."""
        return self._placed(self._builds.last)[0]

    @cached_property
    def heading(self) -> Floats:
        """Of each vehicle's last section."""
        return self._placed(self._builds.last)[1]

    def _placed(self, rows: Ints) -> tuple[Floats, Floats]:
        return self._bodies.position.take(rows, 0), self._bodies.heading.take(rows, 0)

    def carriers(self) -> tuple[Floats, Floats]:
        """The position and heading of each vehicle's section with poles, or else of its last."""
        return self._placed(self._builds.carrier)

    def poles(self) -> PoleSet:
        which, (length, height, behind) = self._builds.with_poles, self._builds.poles
        position, heading = self._placed(self._builds.carrier[which])
        # As [ahead or right or up, xyz, vehicle], so that numpy's loops run over the vehicles.
        x, y, z = heading.T
        level = np.sqrt(x * x + y * y)
        sine, cosine = y / level, x / level
        axes = np.array([(x, y, z), (sine, -cosine, 0 * z), (-cosine * z, -sine * z, level)])
        mount, aside = position.T - axes[0] * behind + axes[2] * height, axes[1] * (WIRE_GAUGE / 2)
        bases = np.array([mount - aside, mount + aside]).transpose(2, 0, 1)
        trail = np.sqrt(np.maximum(length**2 - (WIRE_HEIGHT - height) ** 2, 0))
        near = self.spans_near(which, (_SPAN_PROBES[:, None] - behind - trail).T)
        tips, spans, _ = poles.solve(bases, length, heading, near)
        on_wire = _are_on_the_wire(self._world, self.ids[which])
        if len(off := np.flatnonzero(~on_wire)):
            shares = _shares_of_states(self._world, self.ids[which[off]])
            # Wire positions are defined over every lane, wired or not, so a pole can still be shown
            # coming down from the wire after the wire has ended.
            arms = np.einsum("vs,spf,fiv->vpi", shares[:, 1:], _OFF_THE_WIRE, axes[..., off])
            raised = np.nan_to_num(tips[off] - bases[off]) / length[off, None, None]
            arms += raised * shares[:, :1, None] - heading[off, None] * 1e-6
            tips[off] = bases[off] + _unit(arms) * length[off, None, None]
        return PoleSet(which, length, bases, tips, spans, on_wire)

    def spans_near(self, which: Ints, offsets: Floats) -> Floats:
        """The wire spans over points that lie `offsets` [vehicle, n] metres ahead of the middle
        of the section with the poles.

        The result is [vehicle, wire, n, start or end, xyz].
        """
        middles = self._bodies.middle.take(self._builds.carrier[which])
        metres = np.ascontiguousarray((middles + offsets.T).T)
        spans, paths = np.empty((len(which), 2, metres.shape[1], 2, 3)), self._path.take(which, 0)
        find_spans(_roads_of(self._world), wires.SUPPORTS, paths, metres, spans)
        return spans


def _roads_of(world: World) -> Roads:
    table = world.segments
    places = table.x, table.y, table.level
    return Roads(*places, table.shape, table.length, table.low_wires, table.wire_lift, TILE, LEVEL)


def _sideways(world: World, ids: Ints, length: Floats, to_come: float) -> tuple[Floats, Floats]:
    """The metres that vehicles are to the right of their lanes, and the slope of their courses."""
    vehicles, hand = world.vehicles, -1 if world.setup.left_hand else 1
    drift = vehicles.drift[ids] / 1000
    aside = vehicles.aside[ids] / 1000 - drift * to_come
    stride = np.maximum(vehicles.speed[ids] / 1000 / STEPS_PER_SECOND, _SHORTEST_STRIDE)
    # A vehicle is straight as it sets off and as it arrives, so its ends stay between the lanes.
    width = _WIDTHS_OF_MANOEUVRES[vehicles.manoeuvre[ids]]
    spare = np.minimum(abs(aside), width - abs(aside)).clip(0)
    most = spare * 2 / length
    return aside * hand, (drift / stride).clip(-most, most) * hand


def _are_on_the_wire(world: World, ids: Ints) -> Bools:
    """Whether vehicles' poles are there, rather than off it or on their way."""
    vehicles, up = world.vehicles, PoleState.ON_WIRE.value
    have_arrived = vehicles.poles_moved[ids] <= world.millis // STEP_MILLIS - MOVING_STEPS[up]
    found: Bools = (vehicles.poles[ids] == up) & (have_arrived | (vehicles.poles_before[ids] == up))
    return found


def _shares_of_states(world: World, ids: Ints) -> Floats:
    """The weights [vehicle, PoleState] that blend poles from their old state to their new one."""
    vehicles, each = world.vehicles, np.eye(len(PoleState))
    state = vehicles.poles[ids]
    done = (world.millis / STEP_MILLIS - vehicles.poles_moved[ids]) / MOVING_STEPS[state]
    before = each.take(vehicles.poles_before[ids], 0)
    shares: Floats = before + (each.take(state, 0) - before) * lanes.eased(done)[:, None]
    return shares


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    return units
