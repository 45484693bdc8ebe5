"""Actions 5 and A, which replace OpenTTD's own pictures."""

import pytest

from tests.packs.grf.loading import colours_in, report_on, rgb
from tests.packs.grf.on_the_map import pixels_of, playing
from tests.packs.grf.openttd import RED, ROADS, YELLOW, patch, pictures, word
from tests.support import do, road
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.variables import TileFacts

TOWN, COUNTRY, DEPOT = 1313, 1332, 1408


def tile(colour):
    return patch(colour, 64, 31, -31, 0)


def by_number(first, count, picture):
    return [bytes([0x0A, 1, count]) + word(first), *[picture] * count]


def by_type(kind, offset, count, picture):
    return [bytes([5, 0x80 | kind, count, offset]), *[picture] * count]


def test_towns_get_the_town_road_and_the_country_its_road_without_the_grass():
    report = report_on(*by_number(TOWN, 19, tile(RED)), *by_number(COUNTRY, 19, tile(YELLOW)))
    town, country = (Art(report.offers).sheet("road", "ROAD", TileFacts(zone)) for zone in (2, 0))
    assert (colours_in(town), colours_in(country)) == ({rgb(RED)}, {rgb(YELLOW)})
    along_y = country.cell(0).image
    middle, north_west_edge, north_east_edge = (32, 16), (18, 9), (47, 8)
    opaque = [along_y.getpixel(at)[3] > 0 for at in (middle, north_west_edge, north_east_edge)]
    assert (opaque, report.warnings) == ([True, True, False], ())


def test_a_types_own_pictures_come_before_replacements():
    own = pictures(ROADS, 0, 0x02, 19, tile(YELLOW))
    art = Art(report_on(*own, *by_number(COUNTRY, 19, tile(RED))).offers)
    assert colours_in(art.sheet("road", "ROAD")) == {rgb(YELLOW)}


@pytest.mark.parametrize(
    ("records", "group"),
    [(by_number(DEPOT, 6, tile(RED)), "depot"), (by_type(0x09, 0, 6, tile(RED)), "one_way")],
)
def test_depots_and_one_way_marks_serve_every_road(records, group):
    assert colours_in(Art(report_on(*records).offers).sheet(group, "DIRT")) == {rgb(RED)}


@pytest.mark.parametrize("records", [by_number(DEPOT, 5, tile(RED)), by_number(4000, 1, tile(RED))])
def test_part_of_a_set_and_other_pictures_are_left_with_a_warning(records):
    report = report_on(*records)
    assert not report.offers
    assert "replacements for some of OpenTTD's own pictures" in report.warnings[0]


def test_new_tram_pictures_bring_a_tramway_that_shows_them(tmp_path):
    game = playing(tmp_path, *by_type(0x0B, 4, 19, patch(RED, 24, 12, -11, 10)))
    road(game.world, (4, 4), (10, 4), type="ELRL")
    assert pixels_of(game, (7, 4), RED) > 100


def test_new_bus_shelters_repaint_the_standard_stop_but_not_the_lorries(tmp_path):
    game = playing(tmp_path, *by_type(0x11, 0, 4, patch(RED, 8, 8)))
    road(game.world, (4, 4), (20, 4))
    do(game.world, BuildStop((8, 4)))
    do(game.world, BuildStop((14, 4), goods=True))
    one_shelter = 16 * 16
    assert pixels_of(game, (8, 4), RED) > one_shelter
    assert not pixels_of(game, (14, 4), RED)
