"""What is on screen while the baking catches up with the camera."""

import time
from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import pytest

from tests.render.test_view import camera_on, frame
from tests.support import art, road_types
from ttdlike.render.view import MapView
from ttdlike.world.clock import NIGHT
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate

_STEPS_A_FRAME = 100
_PATCH = 64


@pytest.fixture(autouse=True)
def counted_time(monkeypatch):
    """Every look at the clock takes a millisecond, so a frame bakes the same on any machine."""
    ticks = count()
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks) / 1000)


@cache
def country(second=0):
    world = generate(Setup(128), Landscape(towns=1), road_types())
    world.millis += second * 1000
    return world, MapView(world, art())


def started_far_away(zoom, second=0):
    world, finished = country(second)
    frame(view := MapView(world, art()), camera_on(world, (2, 2), zoom))
    return world, view, finished


def next_frame(view, camera):
    picture = frame(view, camera, hurried=True)
    view.viewpoint.bake(time.perf_counter() + _STEPS_A_FRAME / 1000)
    return picture


def least_detail(picture, finished):
    """In the patch that has kept least of it, the share of the finished picture's fine contrast."""
    across, down = (side // _PATCH for side in picture.shape[:2])

    def detail(pixels):
        green = pixels[: across * _PATCH, : down * _PATCH, 1]
        squares = green.reshape(across, _PATCH // 8, 8, down, _PATCH // 8, 8)
        return squares.std((2, 5)).mean((1, 3))

    # Open grass has little to lose.
    return ((detail(picture) + 2) / (detail(finished) + 2)).min()


def check_frame(view, camera, finished):
    picture, truth = next_frame(view, camera), frame(finished, view.camera)
    assert least_detail(picture, truth) > 0.35
    assert abs(picture - truth).mean() < 22
    return picture, truth


def check_until_complete(view, camera, finished):
    for frames in range(1, 200):
        picture, truth = check_frame(view, camera, finished)
        if view.is_complete:
            assert view.camera == camera and (picture == truth).all()
            return frames
    pytest.fail("The view never caught up.")


@pytest.mark.parametrize(
    ("before", "after", "second"),
    [(4.0, 4.0, 0), (1.0, 1.0, NIGHT), (4.0, 0.5, 0), (2.0, 0.125, 0)],
)
def test_no_frame_of_a_jump_or_a_zoom_has_a_flat_patch(before, after, second):
    world, view, finished = started_far_away(before, second)
    assert check_until_complete(view, camera_on(world, world.towns.tile(1), after), finished) > 2


def test_a_distant_zoom_is_not_stretched_over_a_close_one():
    world, finished = country()
    frame(view := MapView(world, art()), camera := camera_on(world, world.towns.tile(1), 0.125))
    assert check_until_complete(view, replace(camera, zoom=2.0), finished) > 2


def test_a_long_zoom_goes_as_far_as_it_can_at_once_about_the_same_point():
    world, _ = country()
    frame(view := MapView(world, art()), camera := camera_on(world, world.towns.tile(1), 0.25))
    pointed_at = camera.pick(world.tiles, pointer := (500, 100))
    camera.zoom_by(4, pointer)
    for _ in range(10):
        frame(view, camera, hurried=True)
    assert view.camera.zoom == 1.0
    assert view.camera.pick(world.tiles, pointer) == pytest.approx(pointed_at, abs=0.2)


def test_a_pan_too_fast_to_bake_is_followed_with_no_flat_patch():
    world, view, finished = started_far_away(2.0)
    camera, seen = replace(view.camera), set()
    for _ in range(14):
        camera.pan(world.tiles, 0, 450)
        check_frame(view, camera, finished)
        seen.add(view.camera.origin)
    assert 2 < len(seen) < 14
    check_until_complete(view, camera, finished)


def test_a_new_size_and_a_new_small_view_are_whole_from_their_first_frame():
    world, view, finished = started_far_away(2.0)
    larger = replace(view.camera, size=(1400, 900))
    check_frame(view, larger, finished)
    chase = replace(camera_on(world, world.towns.tile(1), 4.0), size=(220, 150))
    check_frame(twin := view.twin(), chase, finished)
    assert (view.camera, twin.camera) == (larger, chase)


def test_given_time_to_bake_ahead_every_zoom_out_is_ready_in_a_frame():
    world, _ = country()
    view, start = MapView(world, art()), camera_on(world, world.towns.tile(1), 4.0)
    frame(view, start)
    view.viewpoint.bake(np.inf)
    assert not view.viewpoint.has_work
    for zoom in (2.0, 1.0, 0.5, 0.25, 0.125):
        frame(view, camera := replace(start, zoom=zoom), hurried=True)
        view.viewpoint.bake(time.perf_counter() + 0.01)
        frame(view, camera, hurried=True)
        assert view.camera == camera


def test_buildings_hide_vehicles_while_another_zoom_stands_in():
    world, finished = country()
    view, camera = MapView(world, art()), camera_on(world, world.towns.tile(1), 1.0)
    frame(view, camera)
    camera.zoom_by(2, (320, 200))
    while view.camera != camera:
        frame(view, camera, hurried=True)
    frame(finished, camera)
    assert not view.is_complete
    tall, truly_tall = (each.depth.on_screen > 100 for each in (view, finished))
    assert (tall & truly_tall).sum() > 0.8 * (tall | truly_tall).sum() > 0
