from itertools import product

import numpy as np
import pygame
import pytest

from tests.support import art, do, flat_world, raise_hill, road
from ttdlike.commands.land.shape_land import RaiseLand
from ttdlike.geometry.projection import ZOOMS, project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.work import finished
from ttdlike.render.scene.baking import REACH
from ttdlike.render.scene.looks import Look
from ttdlike.render.scene.parts import Style
from ttdlike.render.scene.scenery import Scenery
from ttdlike.render.scene.sprite_cache import SpriteCache
from ttdlike.render.terrain.ground import GroundPainter
from ttdlike.render.terrain.heightfield import Heightfield
from ttdlike.render.terrain.scrub import Scrub
from ttdlike.render.view import MapView
from ttdlike.world.state.tiles import Cover

LEVEL_GROUND, FACING_THE_SUN, FACING_AWAY = (0, 0, 0, 0), (1, 0, 0, 1), (0, 1, 1, 0)


def hilly_coast():
    world = flat_world()
    world.tiles.height[:24] = 0
    raise_hill(world, (34, 36), (28, 34), levels=9)
    return world


def around(x, y, level, zoom, size=(512, 256)):
    u, v = project(x * TILE, y * TILE, level * LEVEL, zoom)
    return pygame.Rect((int(u) - size[0] // 2) // 8 * 8, (int(v) - size[1] // 2) // 8 * 8, *size)


def painted(painter, area, zoom):
    return pygame.surfarray.array3d(finished(painter.paint(area, zoom)).picture).astype(int)


def parts_of(cover, corners):
    world = flat_world()
    sprites = SpriteCache(art(), GroundPainter(art(), world.tiles), 1.0, set())
    scenery = Scenery(world, sprites, Style())
    return lambda **changes: scenery.parts(
        Look(0, 0, cover, 0, 0, 0, 0, *corners)._replace(**changes)
    )


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_hilly_coast_is_the_same_however_it_is_cut_up(zoom):
    painter, area = GroundPainter(art(), hilly_coast().tiles), around(25, 31, 1, zoom)
    whole = painted(painter, area, zoom)
    for x, y in product(range(0, area.width, 128), range(0, area.height, 64)):
        piece = painted(painter, pygame.Rect(area.x + x, area.y + y, 128, 64), zoom)
        assert abs(piece - whole[x : x + 128, y : y + 64]).max() <= 4


@pytest.mark.parametrize("corner", [(23, 20), (23, 23), (22, 27), (30, 45), (33, 41)])
def test_reshaping_land_repaints_all_that_it_shades(corner):
    world, camera = hilly_coast(), Camera((900, 600), 2.0)
    camera.look_at(world.tiles, corner)

    def seen(view):
        screen = pygame.Surface(camera.size, depth=32)
        view.draw(screen, camera)
        return pygame.surfarray.array3d(screen).astype(int)

    before = seen(view := MapView(world, art()))
    view.chunks.invalidate(do(world, RaiseLand(corner)).tiles)
    assert (seen(view) != before).any()
    assert abs(seen(view) - seen(MapView(world, art()))).max() <= 4


@pytest.mark.parametrize("zoom", [0.5, 4.0])
def test_a_pixel_has_the_height_of_the_land_drawn_on_it(zoom):
    world = hilly_coast()
    painter = GroundPainter(art(), world.tiles)
    for x in range(22, 46, 3):
        level = int(world.tiles.height[x, 31])
        area = around(x, 31, level, zoom)
        u, v = project(x * TILE, 31 * TILE, level * LEVEL, zoom)
        height = painter.heights(area, zoom)[int(v) - area.top, int(u) - area.left]
        assert height == pytest.approx(level * LEVEL, abs=0.5 / zoom)


def test_a_slope_is_plainly_lighter_or_darker_than_level_ground():
    world = flat_world()
    raise_hill(world, (30, 33), (10, 50))
    painter = GroundPainter(art(), world.tiles)

    def brightness(x, level):
        spots = (around(x, y, level, 4.0, (16, 16)) for y in range(14, 46))
        return np.median([painted(painter, spot, 4.0).mean() for spot in spots])

    assert brightness(29.5, 1.5) * 1.15 < brightness(31.5, 2) < brightness(33.5, 1.5) / 1.15


def test_the_sea_has_beaches_and_a_river_has_not():
    def sandy_pixels(flooded):
        world = flat_world()
        world.tiles.height[flooded] = 0
        pixels = painted(GroundPainter(art(), world.tiles), around(32, 32, 0, 0.5), 0.5)
        return ((pixels[..., 0] > pixels[..., 1]) & (pixels[..., 0] > 160)).sum()

    assert sandy_pixels(np.s_[32:]) > 100 + 5 * sandy_pixels(np.s_[32:34])


def test_bushes_grow_only_on_open_grass():
    def bush_pixels():
        picture, ends = pygame.Surface((512, 256), depth=32), np.array([20, 44]) * TILE
        heightfield = Heightfield(world.tiles, ends, ends)
        finished(Scrub(art(), world.tiles).plant(picture, around(32, 32, 1, 1.0), 1.0, heightfield))
        return pygame.surfarray.array3d(picture).any(2).sum()

    world = flat_world()
    world.tiles.cover[:] = Cover.GRASS
    assert bush_pixels() > 100
    road(world, (2, 2), (4, 2))
    world.tiles.road[:32], world.tiles.cover[32:] = world.tiles.road[3, 2], Cover.FIELD
    assert bush_pixels() == 0


@pytest.mark.parametrize("cover", [Cover.FIELD, Cover.TREES])
def test_crops_and_woods_take_the_light_of_their_slope(cover):
    def brightness(corners):
        parts = parts_of(cover, corners)()
        surface = parts.flat[0].surface if parts.flat else parts.standing[0].sprite.surface
        return pygame.surfarray.array3d(surface)[pygame.surfarray.array_alpha(surface) > 250].mean()

    assert brightness(FACING_AWAY) * 1.05 < brightness(LEVEL_GROUND)
    assert brightness(LEVEL_GROUND) * 1.05 < brightness(FACING_THE_SUN)


@pytest.mark.parametrize("corners", [LEVEL_GROUND, (0, 1, 2, 1)])
def test_trees_stay_within_reach(corners):
    parts = parts_of(Cover.TREES, corners)
    for detail, variant in product(range(8), range(60)):
        sprite = parts(detail=detail, variant=variant).standing[0].sprite
        drawn = sprite.surface.get_bounding_rect().move(sprite.left, sprite.top)
        assert REACH.contains(drawn), (detail, variant)
