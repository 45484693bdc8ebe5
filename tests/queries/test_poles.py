"""Drives trolleybuses over every tile shape and checks both poles at every instant."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import (
    art,
    crossings,
    do,
    edited_types,
    few_examples,
    flat_world,
    line,
    poses,
    railway,
    raise_hill,
    road,
    shuttle,
    slow_down,
    tangle,
    wait,
)
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.content.models import Poles
from ttdlike.geometry.edges import EDGES, opposite
from ttdlike.geometry.lanes import SHAPES, Halt, Shape, Side
from ttdlike.render.scene.looks import looks_at
from ttdlike.render.view import MapView
from ttdlike.world.state.transport import REAR

STEP = 0.05


class PoleWatch:
    def __init__(self, world, length=6.2, least_trail=2):
        self.world, self._length, self._least_trail = world, length, least_trail
        self.shapes = set()
        self.widest_swing = 0
        self.wire_heights = set()
        self.sweeps = set()  # the lane that is being entered, and whether that is towards the kerb
        self._before = {}
        looks, places = looks_at(world, *np.indices((64, 64)).reshape(2, -1))
        parts = map(MapView(world, art()).chunks.scenery[1.0].parts, looks)
        drawn = zip(parts, places * (20, 20, 4), strict=True)
        self._drawn = np.concatenate([p.wires + at for p, at in drawn if p.wires is not None])

    def drive(self, seconds):
        for _ in range(round(seconds / STEP)):
            wait(self.world, STEP)
            self._check()

    def _check(self):
        found = poses(self.world)
        poles = found.poles()
        assert len(poles.which) == len(found.ids)
        arms = poles.tips - poles.bases
        assert np.linalg.norm(arms, axis=2) == pytest.approx(np.full(arms.shape[:2], self._length))

        start, end = poles.spans[:, :, 0], poles.spans[:, :, 1]
        detour = sum(np.linalg.norm(poles.tips - point, axis=2) for point in (start, end))
        assert (detour - np.linalg.norm(end - start, axis=2) < 1e-6).all()
        to_drawn = abs(poles.spans[:, :, None] - self._drawn).max((3, 4)).min(2)
        assert (to_drawn < 1e-6).all()

        self.wire_heights |= set(poles.tips[..., 2].round(6).flat)

        behind = -np.einsum("vpi,vi->vp", arms, found.carriers()[1])
        assert (behind > self._least_trail).all()
        sideways = np.cross(found.heading[:, None], arms)[..., 2]
        self.widest_swing = max(self.widest_swing, abs(sideways).max(initial=0))
        # Each pole has a wire of its own.
        assert (abs(poles.spans[:, 0] - poles.spans[:, 1]).max((1, 2)) > 0.3).all()

        now = dict(zip(found.ids, zip(found.position, poles.tips, strict=True), strict=True))
        for vehicle in now.keys() & self._before.keys():
            moved, tips_moved = (
                np.linalg.norm(new - old, axis=-1).max()
                for new, old in zip(now[vehicle], self._before[vehicle], strict=True)
            )
            assert moved < 20 * STEP
            # A jump is metres in an instant. In a loop a tip merely outruns the body a little.
            assert tips_moved - moved <= (10 * STEP if moved else 0)
        self._before = now
        rows = self.world.vehicles.path[found.ids, REAR]
        shapes = [SHAPES[shape] for shape in self.world.segments.shape[rows]]
        self.shapes.update(shapes)
        drifts = self.world.vehicles.drift[found.ids].tolist()
        self.sweeps |= {(s.side_in, d > 0) for s, d in zip(shapes, drifts, strict=True) if d}


def proving_ground():
    """Two crossroads with a loop on every arm: one on top of a hill, and one in a pit."""
    world = flat_world()
    world.tiles.height[:] = 4
    x, y = np.indices(world.tiles.height.shape)
    for middle, sign in ((15, 1), (40, -1)):
        away = np.maximum(abs(2 * x - 2 * middle - 1), abs(2 * y - 31)) // 2
        world.tiles.height[:] = world.tiles.height + sign * (4 - away).clip(0, 3)
    for middle in (15, 40):
        road(world, (middle - 5, 15), (middle + 5, 15))
        road(world, (middle, 10), (middle, 20))
        do(world, BuildDepot((middle + 1, 16), "ELRD"))
    return world


def test_poles_on_every_shape_slope_loop_and_stop():
    world = proving_ground()
    for middle in (15, 40):
        ends = [(middle - 3, 15), (middle, 18), (middle + 3, 15), (middle, 12)]
        for order in ((0, 1, 2, 3), (3, 2, 1, 0), (0, 2), (1, 3)):
            line(world, [ends[index] for index in order])
    # And one on the level, for flat stops.
    road(world, (6, 30), (12, 30))
    road(world, (9, 27), (9, 33))
    do(world, BuildDepot((10, 31), "ELRD"))
    line(world, [(7, 30), (9, 32), (11, 30), (9, 28)], 2)

    watch = PoleWatch(world)
    watch.drive(330)

    expected = {Shape(entry, exit) for entry, exit in product(EDGES, EDGES)}
    expected |= {
        Shape(entry, opposite(entry), halt, rise)
        for entry, halt, rise in product(EDGES, (Halt.NONE, Halt.AT_KERB), (-1, 0, 1))
    }
    assert expected <= watch.shapes
    assert 2 < watch.widest_swing < 4.5


@pytest.mark.parametrize("edge", EDGES)
def test_poles_in_a_loop_on_a_slope(edge):
    world = flat_world()
    raise_hill(world, (20, 24), (20, 24), 3)
    start, stops, end, depot = (
        [(43 - a if edge >= 2 else a, b)[:: 1 if edge % 2 else -1] for a, b in tiles]
        for tiles in ([(13, 22)], [(15, 22), (17, 22)], [(18, 22)], [(14, 23)])
    )
    road(world, *start, *end)
    do(world, BuildDepot(*depot, "ELRD"))
    line(world, stops)
    watch = PoleWatch(world)
    watch.drive(60)
    assert any(shape.is_loop and shape.rise for shape in watch.shapes)


@pytest.mark.parametrize("turned", [False, True])
def test_poles_over_and_under_bridges_and_through_tunnels(turned):
    world = crossings(turned)
    watch = PoleWatch(world)
    watch.drive(170)
    assert (world.lines.stops_served[1:] >= 3).all()
    assert watch.wire_heights >= {4 + 3.9, 4 + 5.8, 8 + 5.8}


def test_poles_through_lane_changes_a_level_crossing_a_station_and_a_depot():
    world = flat_world()
    railway(world, 12)
    road(world, (4, 9), (14, 9), type="AVEW")
    road(world, (14, 9), (14, 18), (12, 18))
    road(world, (12, 18), (4, 18), type="HWYW", one_way=True)
    road(world, (4, 18), (4, 9))
    do(world, BuildDepot((3, 9), "ELRD"))
    do(world, BuildStation((15, 16), "ELRD"))
    # A slow one goes first, to be passed on the highway.
    slow_down(world, "trolley_early", 15)
    line(world, [(14, 11), (4, 15)], model="trolley_early")
    wait(world, 40)
    line(world, [(9, 9), (15, 16), (4, 15)], 2)
    watch = PoleWatch(world)
    watch.drive(170)
    assert watch.sweeps == {
        (Side.OUTER, True),
        (Side.MAIN, False),
        (Side.PASSING, False),
        (Side.MAIN, True),
    }
    assert any(shape.is_loop and shape.halt for shape in watch.shapes)
    assert 3.9 < watch.widest_swing < 5.3


@pytest.mark.long
@pytest.mark.parametrize("model", ["trolley_early", "trolley_classic", "trolley_long"])
@few_examples
@given(st.integers(0, 2**32))
def test_poles_on_random_streets(model, seed):
    world, stops = tangle(seed)
    line(world, stops, 4, model=model)
    watch = PoleWatch(world)
    watch.drive(80)
    assert world.lines.stops_served[1] > 0


def test_poles_reach_the_wire_from_a_kerb_lane_going_downhill():
    world = flat_world()
    raise_hill(world, (0, 14), (0, 20), 3)
    road(world, (4, 9), (28, 9), type="AVEW")
    do(world, BuildDepot((5, 10), "ELRD"))
    line(world, [(9, 9), (22, 9)], 1, model="trolley_early")
    watch = PoleWatch(world)
    watch.drive(60)
    assert any(shape.side_in and shape.rise < 0 for shape in watch.shapes)


def test_poles_swing_out_at_the_kerb():
    world = shuttle(1)
    while not world.vehicles.dwell[1]:
        wait(world, 0.1)
    wait(world, 1)
    found = poses(world)
    poles = found.poles()
    assert found.position[0] == pytest.approx((170, 186.34, 4), abs=0.01)
    assert poles.bases[0, :, 2] == pytest.approx([7.3, 7.3])
    assert poles.tips[0, :, 1] == pytest.approx([188.35, 187.65])
    assert poles.tips[0, :, 2] == pytest.approx([9.8, 9.8])


def test_a_diesel_bus_has_no_poles():
    world = shuttle(1, "bus")
    wait(world, 5)
    assert len(poses(world).ids) == 1
    assert len(poses(world).poles().which) == 0


def test_an_articulated_trolleybus_bends_at_its_joint_and_has_its_poles_on_the_rear():
    world = proving_ground()
    line(world, [(12, 15), (15, 18), (18, 15), (15, 12)], model="trolley_long")
    watch, sharpest = PoleWatch(world), 1
    for _ in range(240):
        watch.drive(0.5)
        if len((found := poses(world)).ids):
            (front, rear), (ahead, trailing) = found.sections.position, found.sections.heading
            assert front - ahead * 5.25 == pytest.approx(rear + trailing * 3.75)
            assert (found.poles().bases[0].mean(0) - rear) @ trailing == pytest.approx(-0.8)
            sharpest = min(sharpest, ahead @ trailing)
    assert world.lines.stops_served[1] >= 3
    assert sharpest < 0.5


@pytest.mark.parametrize("section", [1, 2])
def test_poles_may_stand_ahead_of_the_middle_of_any_section(section):
    world, poles = proving_ground(), Poles(base_height=2.6, base_behind_middle=-2, section=section)
    three = {"sections": (6_000,) * 3, "poles": poles}
    world.models = tuple(
        replace(each, **three) if each.key == "trolley_long" else each for each in world.models
    )
    world.drop_caches()
    line(world, [(12, 15), (15, 18), (18, 15), (15, 12)], 2, model="trolley_long")
    watch = PoleWatch(world)
    for _ in range(120):
        watch.drive(0.5)
        _, number, position, heading = (found := poses(world)).sections
        offsets = found.poles().bases.mean(1) - position[carriers := number == section - 1]
        assert (offsets * heading[carriers]).sum(1) == pytest.approx(2)
    assert len(offsets) == 2


def test_poles_rise_smoothly_to_the_wires_that_a_pack_paints():
    world = flat_world(types=edited_types(ELTR={"painted_wire_mm": 7_000}))
    road(world, (4, 9), (12, 9))
    road(world, (12, 9), (20, 9), type="ELTR")
    do(world, BuildDepot((5, 10), "ELRD"))
    line(world, [(7, 9), (18, 9)])
    wait(world, 2)
    heights = []
    for _ in range(1200):
        wait(world, STEP)
        heights.append(poses(world).poles().tips[0, 0, 2])
    assert (min(heights), max(heights)) == pytest.approx((4 + 5.8, 4 + 7))
    assert abs(np.diff(heights)).max() < 0.15
