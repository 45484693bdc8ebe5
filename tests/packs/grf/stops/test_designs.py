"""Road stop designs: what is on sale, and how their layouts are drawn."""

import struct

import numpy as np
import pygame
import pytest

from tests.packs.grf.building import constant, term
from tests.packs.grf.loading import colours_in, report_on, rgb
from tests.packs.grf.on_the_map import pixels_of, playing
from tests.packs.grf.openttd import (
    COMPANY,
    GREEN,
    RED,
    STOPS,
    YELLOW,
    after,
    answer,
    block,
    callbacks,
    choose,
    dword,
    patch,
    store,
    texts,
    uses,
    word,
)
from tests.support import do, road
from ttdlike.app.games import open_game
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.content import prices
from ttdlike.content.shelters import Shelter
from ttdlike.errors import GameError
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.persist.save import save
from ttdlike.render.photograph import photograph

# Pictures of the `stop` group.
BAY_GROUND, REAR_ALONG_Y, REAR_ALONG_X, FRONT_ALONG_Y, FRONT_ALONG_X = 2, 14, 15, 16, 17
FOR_LORRIES = 16
# Set 0 is a green shelter and then a red one, and set 1 is in the company's colour and yellow.
SETS = [bytes([1, STOPS, 2, 2]), *(patch(c, 8, 8, -3, -8) for c in (GREEN, RED, COMPANY, YELLOW))]
CONCRETE, FROM_A_SET, RECOLOURED = 1420, 1 << 31, 1 << 15


def design(**values):
    named = block(STOPS, 0, **{"p08": b"TEST", "p0A": word(0xDC00)} | values)
    return [texts(0xDC00, b"Green Shelter"), named, *SETS]


def sprite(number, flags=0):
    return struct.pack("<IH", number, flags)


def building(number, x, y, z=0, flags=0, registers=b""):
    return sprite(FROM_A_SET | number, flags) + bytes([x, y, z, 3, 3, 12]) + registers


def layout(group_id, *buildings, ground=CONCRETE):
    return bytes([2, STOPS, group_id, 0x40 | len(buildings)]) + sprite(ground) + b"".join(buildings)


def sheet_of(*records, facts=None):
    (offer,) = report_on(*design(), *records).offers
    return offer.choose(facts or TileFacts())


def test_a_design_is_built_drawn_and_saved_and_a_missing_view_looks_standard(tmp_path):
    along_x = choose(STOPS, 1, [term(0x40)], [(0, 4, 4)])
    game = playing(tmp_path, *design(), layout(0, building(0, 0, 0)), along_x, uses(STOPS, 0, 1))
    road(game.world, (4, 4), (20, 4), (20, 20))
    bare = pixels_of(game, (20, 14), GREEN)
    for at, shelter in (((8, 4), "Green Shelter"), ((14, 4), "standard"), ((20, 14), "54455354-0")):
        do(game.world, BuildStop(at, shelter=shelter))
    save(game.world, tmp_path / "game.ttdlike")
    game = open_game(tmp_path / "game.ttdlike")
    assert pixels_of(game, (8, 4), GREEN) - pixels_of(game, (14, 4), GREEN) > 200
    assert pixels_of(game, (20, 14), GREEN) <= bare


@pytest.mark.parametrize(("y", "outwards"), [(0, -1), (13, 1)])
def test_on_an_avenue_a_platform_stands_back_from_the_kerb_lane(tmp_path, y, outwards):
    game = playing(tmp_path, *design(), layout(0, building(0, 6, y)), uses(STOPS, 0, 0))
    places = []
    for row, road_type in ((8, "ROAD"), (28, "AVEN")):
        road(game.world, (4, row), (12, row), type=road_type)
        do(game.world, BuildStop((8, row), shelter="Green Shelter"))
        shot = photograph(game.world, game.library.art(), (8, row), 4.0, (256, 192))
        is_platform = abs(pygame.surfarray.array3d(shot).astype(int) - rgb(GREEN)).max(-1) < 2
        places.append(np.argwhere(is_platform).mean(0))
    # 1.2 m across the road, in pixels right and down.
    assert places[1] - places[0] == pytest.approx([7.7 * outwards, 3.8 * outwards], abs=1)


def test_its_properties_say_where_it_may_be_built_and_for_how_much():
    report = report_on(*design(p09=0, p12=dword(0x08), p15=bytes([48, 16])))
    expected = Shelter("54455354-0", "Green Shelter", price=2 * prices.STOP)
    assert (report.shelters, report.warnings) == ([expected], ())
    (shelter,) = report_on(*design(p09=1)).shelters
    assert (shelter.drive_in, shelter.goods, shelter.passengers) == (True, True, False)


@pytest.mark.parametrize("span", [(1947, 1979), (1951, 1953)])
def test_a_callback_gives_its_years_on_sale(span):
    years = choose(STOPS, 0, [term(0x24)], [(answer(1), *span)], answer(0))
    chain = years, callbacks(STOPS, 1, {0x13: 0}), uses(STOPS, 0, 1)
    (shelter,) = report_on(*design(p11=1), *chain).shelters
    assert (shelter.year, shelter.last_year) == span


def test_a_waypoint_is_left_out_with_a_warning():
    report = report_on(*design(p08=b"WAYP"))
    assert (report.shelters, report.warnings) == ([], ("a.grf: not used: road waypoints",))


def test_what_stands_on_the_near_side_of_the_road_is_in_front_of_vehicles():
    sheet = sheet_of(layout(0, building(0, 13, 0)), uses(STOPS, 0, 0))
    pictures = (REAR_ALONG_X, FRONT_ALONG_X, REAR_ALONG_Y, FRONT_ALONG_Y)
    assert [bool(colours_in(sheet, each)) for each in pictures] == [True, False, False, True]
    # Its own offsets, and then 13 steps towards the south-west.
    assert sheet.picture(REAR_ALONG_X, 1)[1:] == (-4 - 2 * 13, -8 + 13)


def test_a_child_is_placed_from_its_parents_top_left_corner():
    child = sprite(FROM_A_SET | RECOLOURED | 1) + bytes([8, 0, 0x80])
    sheet = sheet_of(layout(0, building(0, 0, 0), child), uses(STOPS, 0, 0))
    image, left, top = sheet.picture(REAR_ALONG_X, 1, (255, 0, 0))
    assert (image.size, left, top) == ((13, 16), -4, -16)
    assert image.getpixel((12, 0))[1:] == (0, 0, 255)  # in the company's colour


@pytest.mark.parametrize(
    ("shown", "step", "colours"), [(1, 0, [GREEN]), (1, 1, [RED]), (0, 1, []), (1, 2, [])]
)
def test_registers_hide_a_building_or_choose_its_picture(shown, step, colours):
    chain = choose(STOPS, 1, after(store(5, shown) + store(6, step), constant(0)), [(0, 0, 0)])
    varying = building(0, 0, 0, flags=0x03, registers=bytes([5, 6]))
    sheet = sheet_of(layout(0, varying), chain, uses(STOPS, 0, 1))
    assert colours_in(sheet, REAR_ALONG_X) == set(map(rgb, colours))


@pytest.mark.parametrize(
    ("asked", "value", "facts", "picture"),
    [
        (term(0x41), 1, TileFacts(), FOR_LORRIES + REAR_ALONG_X),
        (term(0x45, shift=16), 3, TileFacts(zone=3), REAR_ALONG_X),
        (term(0x44), 1, TileFacts(track="ELRL"), REAR_ALONG_X),
    ],
)
def test_a_design_knows_its_sort_and_its_tile(asked, value, facts, picture):
    chain = choose(STOPS, 1, [asked], [(0, value, value)])
    records = layout(0, building(0, 0, 0)), chain, uses(STOPS, 0, 1)
    assert colours_in(sheet_of(*records, facts=facts), picture) == {rgb(GREEN)}
    assert not colours_in(sheet_of(*records), REAR_ALONG_X)


def test_the_oldest_kind_of_layout_has_a_ground_and_one_building():
    basic = bytes([2, STOPS, 0, 0]) + dword(FROM_A_SET | 1) + dword(FROM_A_SET) + bytes(5)
    sheet = sheet_of(basic, uses(STOPS, 0, 0))
    assert colours_in(sheet, BAY_GROUND) == {rgb(COMPANY)}
    assert colours_in(sheet, BAY_GROUND + 4) == {rgb(GREEN)}


def test_a_layout_that_is_cut_short_is_refused():
    with pytest.raises(GameError, match="the record ends too early"):
        report_on(*design(), layout(0, building(0, 0, 0))[:-2])
