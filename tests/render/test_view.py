import numpy as np
import pygame
import pytest

from tests.support import (
    art,
    crossings,
    do,
    flat_world,
    line,
    poses,
    raise_hill,
    road,
    shuttle,
    wait,
)
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import SetVehicles
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.geometry.projection import ZOOMS
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.grid import pixels_of
from ttdlike.render.raster.sparse import bundled, overlay
from ttdlike.render.scene import chunks
from ttdlike.render.view import MapView
from ttdlike.world.clock import NIGHT
from ttdlike.world.state.tiles import Cover

SIZE = 640, 400


def camera_on(world, tile, zoom):
    camera = Camera(SIZE, zoom)
    camera.look_at(world.tiles, tile)
    return camera


def frame(view, camera, hurried=False):
    screen = pygame.Surface(camera.size, depth=32)
    view.draw(screen, camera, hurried)
    return pygame.surfarray.array3d(screen).astype(int)


def vehicle_pixels(world, tile, zoom=4.0):
    """Where the picture differs from one with no vehicles."""
    view, camera = MapView(world, art()), camera_on(world, tile, zoom)
    shown, paths = frame(view, camera), world.vehicles.path.copy()
    world.vehicles.path[:] = 0
    empty = frame(view, camera)
    world.vehicles.path[:] = paths
    return abs(shown - empty).max(2) > 12


def drive_to(world, x):
    while not len(poses(world).ids) or abs(poses(world).position[0, 0] - x) > 1:
        wait(world, 0.05)


def build_tower(world, tile):
    world.tiles.cover[tile], world.tiles.detail[tile] = Cover.BUILDING, BUILDING_INDEX["tower"] << 2


@pytest.mark.parametrize("zoom", [1.0, 2.0, 4.0])
def test_pole_tips_are_drawn_on_the_drawn_wires(zoom):
    world = shuttle(1)
    view = MapView(world, art())
    wait(world, 6)
    for _ in range(80):
        wait(world, 0.9)
        (x, y, _), tips = poses(world).position[0], poses(world).poles().tips[0]
        camera = camera_on(world, (int(x // 20), int(y // 20)), zoom)
        wires = pygame.Surface(SIZE, pygame.SRCALPHA)
        area = pygame.Rect(camera.origin, SIZE)
        view.prepare(camera, np.inf)
        for key, chunk in view.viewpoint.shown.items():
            if chunk.overhead:
                corner = np.array([key.area.move(-area.x, -area.y).topleft])
                overlay(bundled([chunk.overhead]), corner, pixels_of(wires))
        for u, v in np.floor(camera.to_screen(*tips.T)).astype(int).T:
            behind_depot = 85 < x < 150
            assert behind_depot or pygame.surfarray.array3d(wires)[u, v - 1 : v + 2].any()


def test_poles_are_drawn_from_base_to_tip():
    world = shuttle(1)
    drive_to(world, 290)
    drawn, poles = vehicle_pixels(world, (14, 9)), poses(world).poles()
    camera = camera_on(world, (14, 9), 4.0)
    for share, expected in ((0.5, True), (0.9, True), (1.25, False)):
        points = poles.bases[0] + (poles.tips[0] - poles.bases[0]) * share
        u, v = np.floor(camera.to_screen(*points.T)).astype(int)
        assert drawn[u, v].tolist() == [expected] * 2


def test_a_building_in_front_hides_a_vehicle_and_one_behind_does_not():
    world = shuttle(1)
    drive_to(world, 290)
    in_the_open = vehicle_pixels(world, (14, 9)).sum()
    for x in (13, 14):
        build_tower(world, (x, 8))
    assert vehicle_pixels(world, (14, 9)).sum() > 0.95 * in_the_open
    for x in (14, 15, 16):
        build_tower(world, (x, 10))
    assert vehicle_pixels(world, (14, 9)).sum() < 0.3 * in_the_open


def test_a_depot_hides_the_vehicle_inside():
    world = shuttle(1)
    wait(world, 1)
    assert len(poses(world).ids) == 1
    assert vehicle_pixels(world, (6, 10)).sum() == 0


@pytest.mark.parametrize("turned", [False, True])
def test_a_hill_hides_a_vehicle_in_its_tunnel_but_not_in_the_cutting(turned):
    world, shown = crossings(turned), {}
    for line_ in (2, 3):
        do(world, SetVehicles(line_, 0))
    do(world, SetVehicles(1, 1))
    for metres in (290, 328, 390, 452):
        while not len(poses(world).ids) or abs(poses(world).position[0, int(turned)] - metres) > 1:
            wait(world, 0.05)
        shown[metres] = vehicle_pixels(world, (metres // 20, 9)[:: -1 if turned else 1]).sum()
    assert shown[390] == 0
    assert min(shown[328], shown[452]) > 0.7 * shown[290]


def test_a_vehicle_is_whole_on_a_hill_and_on_a_foundation():
    counts = []
    for hill in (None, ((5, 30), (5, 14)), ((5, 30), (10, 14))):
        world = flat_world()
        if hill:
            raise_hill(world, *hill)
        road(world, (6, 9), (24, 9))
        do(world, BuildDepot((7, 10), "ELRD"))
        line(world, [(9, 9), (21, 9)], kind="bus")
        drive_to(world, 290)
        counts.append(vehicle_pixels(world, (14, 9)).sum())
    assert counts[0] > 1_000
    assert counts[1:] == pytest.approx([counts[0]] * 2, rel=0.03)


@pytest.mark.parametrize("zoom", ZOOMS)
def test_after_edits_the_cached_picture_equals_a_fresh_one(zoom):
    world = flat_world(towns=1)
    x, y = centre = world.towns.tile(1)
    view, camera = MapView(world, art()), camera_on(world, centre, zoom)
    before = frame(view, camera)
    for command in (
        Demolish((x + 1, y + 1), (x + 2, y + 2)),
        BuildRoad((x - 3, y), (x, y), "ELRD"),
    ):
        view.chunks.invalidate(do(world, command).tiles)
    after = frame(view, camera)
    assert (after != before).any()
    assert (after == frame(MapView(world, art()), camera)).all()


@pytest.mark.parametrize("zoom", [0.25, 2.0])
def test_chunks_meet_without_seams(zoom, monkeypatch):
    world = flat_world(towns=1)
    camera = camera_on(world, world.towns.tile(1), zoom)
    usual = frame(MapView(world, art()), camera)
    monkeypatch.setattr(chunks, "WIDTH", 160)
    monkeypatch.setattr(chunks, "HEIGHT", 96)
    assert abs(frame(MapView(world, art()), camera) - usual).max() <= 3


def test_night_is_dark_but_for_windows_and_headlamps_unless_it_is_switched_off():
    world = shuttle(1)
    build_tower(world, (14, 8))
    drive_to(world, 290)
    view, camera = MapView(world, art()), camera_on(world, (14, 9), 4.0)
    day, vehicle_by_day = frame(view, camera), vehicle_pixels(world, (14, 9)).sum()
    world.millis += NIGHT * 1000
    night = frame(view, camera)
    assert night.mean() < 0.5 * day.mean()
    assert (night[:, :120, 0] > day[:, :120, 0] + 80).sum() > 100
    assert vehicle_pixels(world, (14, 9)).sum() > vehicle_by_day + 300
    view.has_nights = False
    assert (frame(view, camera) == day).all()


def test_water_moves_and_land_does_not():
    world = flat_world()
    world.tiles.height[:32] = 0
    view, camera = MapView(world, art()), camera_on(world, (32, 32), 2.0)
    before = frame(view, camera)
    wait(world, 1)
    changed = (frame(view, camera) != before).any(2)
    assert changed[400:, :150].sum() > 300 and not changed[:240, 250:].any()


def test_nothing_stands_anywhere_before_the_first_frame():
    assert MapView(flat_world(), art()).depth.height_at((300, 200)) <= 0


def test_a_stop_is_in_its_owner_s_colour():
    pictures = []
    for company in (1, 2):
        road(world := flat_world(), (4, 9), (14, 9))
        do(world, BuildStop((9, 9)))
        world.stops.owner[1] = company
        pictures.append(frame(MapView(world, art()), camera_on(world, (9, 9), 4.0)))
    assert 100 < (pictures[0] != pictures[1]).any(2).sum() < 3_000


def test_a_vehicle_leaves_no_depth_behind_it_as_it_drives_and_the_camera_pans():
    world = shuttle(1)
    drive_to(world, 250)
    view, camera = MapView(world, art()), camera_on(world, (14, 9), 2.0)
    for _ in range(12):
        wait(world, 0.4)
        camera.pan(world.tiles, 30, 25)
        frame(view, camera)
        frame(fresh := MapView(world, art()), camera)
        assert (view.depth.on_screen == fresh.depth.on_screen).all()
