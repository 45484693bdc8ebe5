"""The kernels check no bounds in play, so they are tried across every edge of an image."""

import numpy as np
import pygame
import pytest
from PIL import Image

from tests.support import art
from ttdlike.content.models import MODELS
from ttdlike.packs.graphics.headings import LEVEL_FRAME
from ttdlike.packs.graphics.sheets import Picture
from ttdlike.render.movers.atlas import Atlas, Figure
from ttdlike.render.movers.figures import vehicle
from ttdlike.render.raster.bands import paint
from ttdlike.render.raster.blending import Placings, blend, packed, stamp, unstamp
from ttdlike.render.raster.daylight import WHITE
from ttdlike.render.raster.grid import grid_of, pixels_of
from ttdlike.render.raster.sparse import bundled, overlay, sparse_layer
from ttdlike.render.raster.sprite import to_surface
from ttdlike.render.raster.strokes import Pen, stroke

WINDOW = pygame.Rect(30, 30, 50, 400)  # tall enough for several bands
CHANCE = np.random.default_rng(1)
SPECKLED = Image.fromarray(CHANCE.integers(0, 256, (13, 21, 4), np.uint8))
SPOTS = CHANCE.integers((-30, -30), (80, 430), (150, 2))


def grey_page():
    page = pygame.Surface(WINDOW.inflate(60, 60).size, depth=32)
    page.fill((90, 120, 150))
    return page


def colours(page):
    return pygame.surfarray.array3d(page).astype(int)


def figures():
    atlas, figure = Atlas(), Figure(Picture(SPECKLED, 0, 0), np.ones((13, 21)), hides=True)
    cells = atlas.numbers("one", np.zeros(len(SPOTS), int), lambda _: figure)
    u, v = SPOTS.T.astype(np.int32, order="C")
    return atlas.cutouts, Placings(cells, u, v, u * 0, u * 0)


@pytest.mark.parametrize("kernel", ["blend", "overlay"])
def test_blending_matches_pygame_s_and_keeps_within_a_part_of_a_surface(kernel):
    ours, theirs, sprite = grey_page(), grey_page(), to_surface(SPECKLED)
    theirs.subsurface(WINDOW).fblits((sprite, spot) for spot in SPOTS.tolist())
    no_depth, layer, placed = grid_of(np.zeros((0, 0), np.int16)), sparse_layer(sprite), figures()
    coats = {
        "blend": [lambda band: blend(band, no_depth, *placed, packed(WHITE))],
        "overlay": [lambda band: overlay(bundled([layer] * len(SPOTS)), SPOTS, band)],
    }
    paint(ours.subsurface(WINDOW), coats[kernel])
    assert abs(colours(ours) - colours(theirs)).max() <= 4
    assert not ours.get_locked()


def test_a_figure_is_painted_as_it_is_drawn_just_as_its_sheet_would_paint_it():
    sheet, paint, atlas = art().sheet("vehicle", MODELS[0].key), (200, 40, 120), Atlas()
    cells = atlas.numbers("one", np.zeros(1, int), lambda _: vehicle(sheet, 9_000, 2, LEVEL_FRAME))
    placings = Placings(cells, *np.array([[55], [90], [0], [packed(paint)]], np.int32))
    ours, theirs, no_depth = grey_page(), grey_page(), grid_of(np.zeros((0, 0), np.int16))
    blend(pixels_of(ours), no_depth, atlas.cutouts, placings, packed(WHITE))
    image, left, top = sheet.picture(LEVEL_FRAME, 2, paint)
    assert image != sheet.picture(LEVEL_FRAME, 2).image
    theirs.blit(to_surface(image), (55 + left, 90 + top))
    assert abs(colours(ours) - colours(theirs)).max() <= 4


def test_depth_is_stamped_within_its_image_and_taken_back_whole():
    before = CHANCE.integers(0, 60, grey_page().size[::-1], np.int16)
    heights, spots = before.copy(), np.full(len(SPOTS) * 13 * 3, -1, np.int32)
    covered = np.zeros(len(spots) * 8, np.int16)
    inside = np.s_[WINDOW.top : WINDOW.bottom, WINDOW.left : WINDOW.right]
    for top in (200, 0):
        stamp(
            *figures(), spots, covered, grid_of(heights[inside])._replace(top=top, bottom=top + 200)
        )
    assert 1_000 < (heights[inside] > before[inside]).sum() == (heights != before).sum()
    unstamp(grid_of(heights[inside]), spots, covered)
    assert (heights == before).all()


def test_strokes_are_the_same_in_bands_and_keep_within_a_part_of_a_surface():
    lines = CHANCE.uniform((-60, -60, 0), (110, 460, 9), (40, 2, 3))
    lines[0, 1], lines[1, 1] = np.nan, lines[1, 0]
    heights, pen = grid_of(np.zeros(WINDOW.size[::-1], np.int16)), Pen(1.9, 0.5)
    banded, whole = grey_page(), grey_page()
    paint(banded.subsurface(WINDOW), [lambda band: stroke(lines, pen, heights, band)])
    stroke(lines, pen, heights, pixels_of(whole.subsurface(WINDOW)))
    assert (colours(banded) == colours(whole)).all()
    changed = (colours(whole) != colours(grey_page())).any(2)
    assert 1_000 < changed.sum() == changed[30:80, 30:430].sum()
