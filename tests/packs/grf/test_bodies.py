"""How a pack's vehicles are sized, turned and given poles. The art is drawn here, as boxes."""

import math

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.packs.grf.building import RESULT, Pixels, switch, term
from tests.packs.grf.openttd import RED, TABLES, VEHICLES, YELLOW, block, grf, word
from ttdlike.app.games import new_game, open_game
from ttdlike.app.refit import refit
from ttdlike.content.models import Poles
from ttdlike.geometry.projection import project
from ttdlike.packs.graphics.headings import FRAMES, LEVEL_FRAME, axes_of
from ttdlike.packs.grf.vehicles import views
from ttdlike.packs.library import Library
from ttdlike.persist.save import save as save_game
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

BLACK, FIRST, KEY = 1, 90, "54455354-90"
SOME_FRAMES = range(0, FRAMES, 3)


def view(number, length=9, width=3.5, height=3.5, poles=False, cab=None, zoom=1):
    """A red box with a yellow roof, of so many metres. With a `cab`, the rest is a low deck."""
    angle = math.tau * (5 - number) / 8
    ahead, right = (np.array([math.cos(a), math.sin(a)]) for a in (angle, angle - math.tau / 4))
    image = Image.new("L", (48 * zoom, 40 * zoom))
    draw = ImageDraw.Draw(image)

    def at(along, aside, z):
        u, v = project(*(ahead * along + right * aside), z, zoom)
        return u + 24 * zoom, v + 26 * zoom

    half, side = length / 2, width / 2
    blocks = [(-half, half, 1.2), (half - cab, half, height)] if cab else [(-half, half, height)]
    for rear, front, top in blocks:
        for z in np.linspace(0, top, 40):
            corners = (rear, -side), (rear, side), (front, side), (front, -side)
            draw.polygon([at(*corner, z) for corner in corners], YELLOW if z == top else RED)
    for aside in (-0.8, 0.8) * poles:
        draw.line([at(0, aside, height), at(-4, aside, height + 3)], BLACK, zoom)
    return Pixels(image.tobytes(), *image.size, zoom_code={1: 0, 4: 1}[zoom])


def art(vehicle=FIRST, **shape):
    return [
        bytes([1, VEHICLES, 1, 8]),
        *(view(number, **shape) for number in range(8)),
        bytes([2, VEHICLES, 0, 1, 0, 0, 0]),
        bytes([3, VEHICLES, 1, vehicle, 0, 0, 0]),
    ]


def trolleybus(shorter=0, **shape):
    figures = block(VEHICLES, FIRST, p06=1, p05=0, p0F=40, p10=0, p23=shorter)
    return [block(TABLES, 0, p16=b"ELRD"), figures, *art(**shape)]


def tram(sections, shorter=0):
    return [
        block(VEHICLES, FIRST, p06=1, p0F=40, p10=0, p1C=1, p17=0x10, p23=shorter),
        *art(poles=True),
        switch(1, [term(0x10)], [(RESULT | FIRST, 1, sections - 1)], RESULT | 0x7FFF),
        switch(2, [term(0x0C)], [(1, 0x16, 0x16)], default=0),
        bytes([3, VEHICLES, 1, FIRST, 0]) + word(2),
    ]


@pytest.fixture
def library_of(save):
    return lambda records: Library.of([save(grf(*records))])


def pixels_of(library, frame, key=KEY):
    """The solid pixels at 4x: their (across, down) from the anchor, and their colours."""
    image, left, top = library.art().sheet("vehicle", key).picture(frame, 4)
    rgba = np.asarray(image)
    solid = rgba[..., 3] >= 128
    return np.argwhere(solid)[:, ::-1] + (left + 0.5, top + 0.5), rgba[solid][:, :3].astype(int)


def dark_pixels(library, key=KEY):
    return [int((pixels_of(library, each, key)[1].max(1) < 128).sum()) for each in SOME_FRAMES]


def on_screen(frame, along, aside, up):
    ahead, right = axes_of(frame)
    return np.array(project(*(ahead * along + right * aside + np.cross(right, ahead) * up), 4))


@pytest.mark.parametrize("zoom", [1, 4])
def test_painted_poles_leave_no_trace_and_no_hole(library_of, zoom):
    painted, plain = (library_of(trolleybus(poles=each, zoom=zoom)) for each in (True, False))
    assert not any(dark_pixels(painted))
    for frame in SOME_FRAMES:
        areas = [len(pixels_of(each, frame)[0]) for each in (painted, plain)]
        assert areas[0] == pytest.approx(areas[1], rel=0.12)


def test_the_switch_brings_back_painted_poles_in_place_of_ours_and_is_saved(library_of, tmp_path):
    library = library_of(trolleybus(poles=True))
    world = new_game(Setup(64), Landscape(towns=0, flat=True), library).world
    refit(world, Library([library.slots[0].chosen(draw_poles=False)], library))
    save_game(world, tmp_path / "game")
    world, library, _ = open_game(tmp_path / "game")
    assert not world.models[-1].poles.drawn
    assert all(dark_pixels(library))


def test_roofs_past_the_limit_are_not_measured(library_of, monkeypatch):
    monkeypatch.setattr(views, "_MOST_PIXELS_MEASURED", 0)
    second = block(VEHICLES, FIRST + 1, p06=1, p05=0, p0F=40, p10=0), *art(FIRST + 1, height=5)
    measured, unmeasured = library_of([*trolleybus(height=5), *second]).models()[-2:]
    assert (measured.poles.base_height > 4, unmeasured.poles) == (True, Poles())


def test_a_tram_keeps_its_painted_pole(library_of):
    assert all(dark_pixels(library_of(tram(2))))


@pytest.mark.parametrize("shape", [{"height": 3}, {"height": 5}, {"cab": 2.5}], ids=str)
def test_our_poles_stand_on_the_roof_at_every_heading_and_pitch(library_of, shape):
    library = library_of(trolleybus(**shape))
    poles = library.models()[-1].poles
    assert poles.base_height == pytest.approx(0.8 * shape.get("height", 3.5), abs=0.5)
    assert (poles.base_behind_middle < -2.5) == ("cab" in shape)
    for frame in SOME_FRAMES:
        places, colours = pixels_of(library, frame)
        base = on_screen(frame, -poles.base_behind_middle, 0, poles.base_height)
        on_the_roof = colours[:, 1] > 128
        assert np.linalg.norm(places[on_the_roof] - base, axis=1).min() < 1.5


@pytest.mark.parametrize(("shorter", "painted"), [(0, 9), (0, 12), (2, 9), (3, 6)])
def test_a_body_fills_its_stated_length_and_keeps_to_its_lane(library_of, shorter, painted):
    library, half = library_of(trolleybus(shorter, length=painted)), (8 - shorter) * 1.25 / 2
    roof = library.models()[-1].poles.base_height
    for frame in SOME_FRAMES:
        places, _ = pixels_of(library, frame)
        box = [
            on_screen(frame, a, b, c)
            for a in (-half, half)
            for b in (-1.25, 1.25)
            for c in (0, roof)
        ]
        # Within a pixel and a half at 1x. Nearly side on, the end is not drawn.
        assert places.min(0) == pytest.approx(np.min(box, 0), abs=6)
        assert places.max(0) == pytest.approx(np.max(box, 0), abs=6)


@pytest.mark.parametrize(
    ("sections", "shorter", "lengths"),
    [(3, 0, (10_000,) * 3), (5, 0, (8_000,) * 5), (7, 4, (5_000,) * 7), (8, 0, (6_666,) * 6)],
)
def test_a_long_tram_keeps_its_sections_while_it_can_be_fitted(
    library_of, sections, shorter, lengths
):
    library = library_of(tram(sections, shorter))
    model = library.models()[-1]
    assert model.sections == lengths
    assert all(len(pixels_of(library, LEVEL_FRAME, key)[0]) for key, _ in model.bodies)
