import numpy as np
import pytest

from tests.support import flat_world, raise_hill, road, road_types
from ttdlike.geometry.projection import ZOOMS
from ttdlike.render.raster.camera import Camera
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate


@pytest.mark.parametrize("zoom", ZOOMS)
def test_picking_finds_every_tile_on_steep_hills(zoom):
    world = generate(Setup(64, 4), Landscape(hills=3, towns=0), road_types())
    assert world.tiles.height.max() > 8
    camera = Camera((800, 600), zoom, 123.4, 567.8)
    for tile in list(np.ndindex(64, 64))[::7]:
        picked = camera.pick(world.tiles, camera.tile_centre(world.tiles, tile))
        assert picked == pytest.approx(np.add(tile, 0.5), abs=0.05)


def test_picking_finds_the_top_of_a_foundation_and_nothing_off_the_map():
    world = flat_world()
    raise_hill(world, (20, 25), (20, 25))
    road(world, (19, 21), (19, 23))
    camera = Camera((800, 600))
    on_road = camera.to_screen(19.1 * 20, 22.1 * 20, 8.0)
    assert camera.pick(world.tiles, on_road) == pytest.approx((19.1, 22.1), abs=0.05)
    assert camera.pick(world.tiles, camera.to_screen(-30.0, 50.0, 0.0)) is None


def test_zooming_keeps_the_ground_under_the_cursor():
    world, cursor = flat_world(), (700, 90)
    camera = Camera((800, 600), 4.0)
    camera.look_at(world.tiles, (30, 30))
    ground = camera.pick(world.tiles, cursor)
    zooms = []
    for _ in range(7):
        zooms.append(camera.zoom)
        assert camera.pick(world.tiles, cursor) == pytest.approx(ground, abs=0.2)
        camera.zoom_by(-1, cursor)
    assert zooms == [4, 2, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 8]
