"""The variables by which a vehicle chooses its pictures, and their colours."""

import pytest

from tests.packs.grf.building import DOS_PALETTE, constant, term
from tests.packs.grf.loading import colours_in, report_on, rgb
from tests.packs.grf.openttd import (
    CATENARY,
    COMPANY,
    GREEN,
    RED,
    ROADS,
    VEHICLES,
    after,
    answer,
    block,
    callbacks,
    choose,
    labels,
    patch,
    plain_groups,
    store,
    table,
    texts,
    uses,
    word,
)
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.world.clock import new_years_day

IS_GREEN, IS_RED, IS_COMPANY, IS_SECOND = range(4)
PICTURES = plain_groups(VEHICLES, 1, *(patch(each, 20, 12) for each in (GREEN, RED, COMPANY, 84)))
LINE = (255, 0, 255)
RECOLOURED, LAYERED = {"p17": 0x40}, {"p1C": 0x80}


def bus(local_id=100, **values):
    return block(VEHICLES, local_id, p06=1, p08=128, p0F=40, **values)


def sections(*records, **options):
    """The colours of each section of the first vehicle, on a magenta line."""
    vehicle = report_on(*PICTURES, *records, **options).vehicles[0]
    return [colours_in(next(iter(offer.sheets)), owner=LINE) for offer in vehicle.offers]


def green_if(group_id, terms, value):
    return choose(
        VEHICLES, group_id, terms, [(IS_RED, value + 1, -1), (IS_GREEN, value, value)], IS_RED
    )


ROAD_TYPES = [
    block(ROADS, 1, p08=b"WIRE", p10=CATENARY),
    block(ROADS, 0, p0F=labels("WIRE")),
    table(0x16, b"ROAD", b"WIRE", b"NONE"),
    table(0x18, b"worn\0", b"other\0"),
]


@pytest.mark.parametrize(
    ("road", "variable", "argument", "value"),
    [
        (0, 0x98, None, 128),
        (0, 0x4C, None, 128),
        (0, 0x4A, None, 0x100),
        (1, 0x4A, None, 0x301),
        (0, 0x63, 0, 0x0F),
        (0, 0x63, 1, 0x01),
        (1, 0x63, 0, 0x07),
        (0, 0x63, 2, 0x00),
        (0, 0x60, 100, 1),
        (0, 0x64, 0, 1),
        (0, 0x64, 1, 0),
        (0, 0x65, 0, 0),
        (0, 0x47, None, 0x10100),
        (0, 0x25, None, int.from_bytes(b"TEST", "little")),
    ],
)
def test_a_variable_reads_as_in_openttd(road, variable, argument, value):
    chain = green_if(9, [term(variable, argument=argument)], value), uses(VEHICLES, 100, 9)
    assert sections(*ROAD_TYPES, bus(p05=road, p2A=word(1) + word(0)), *chain) == [{rgb(GREEN)}]


def test_the_top_speed_is_the_one_that_a_callback_chose():
    speed = choose(VEHICLES, 8, [term(0x10)], [(answer(50), 0x15, 0x15)])
    chain = speed, green_if(9, [term(0x98)], 200), callbacks(VEHICLES, 10, {0x36: 8}, 9)
    assert sections(bus(), *chain, uses(VEHICLES, 100, 10)) == [{rgb(GREEN)}]


@pytest.mark.parametrize(("steps", "ids"), [(1, (101, 100)), (2, (0, 0))])
def test_each_part_can_read_a_variable_of_another(steps, ids):
    def looks(group_id, offset, expected):
        return green_if(group_id, after(store(0x10F, offset), term(0x61, argument=0xC6)), expected)

    assert (
        sections(
            bus(p17=0x10),
            choose(VEHICLES, 7, [term(0x10)], [(answer(101), 1, 1)], answer(0x7FFF)),
            looks(8, steps, ids[0]),
            callbacks(VEHICLES, 9, {0x16: 7}, 8),
            uses(VEHICLES, 100, 9),
            looks(8, -steps, ids[1]),
            uses(VEHICLES, 101, 8),
        )
        == [{rgb(GREEN)}] * 2
    )


def own_table(changes):
    """Fills sprite 6000 with a recolour table."""
    return [b"\x0a\x01\x01" + word(6000), bytes([0, *(changes.get(n, n) for n in range(256))])]


def recoloured(picture, result, **flags):
    chain = callbacks(VEHICLES, 9, {0x2D: result}, picture), uses(VEHICLES, 100, 9)
    return [bus(**RECOLOURED, **flags), *chain]


def is_line_colour(colours):
    ((red, green, blue),) = colours
    return red == blue > green == 0


def test_a_callback_names_a_recolour_table_of_the_packs_own():
    records = *own_table({RED: GREEN}), *recoloured(IS_RED, answer(6000))
    assert sections(*records) == [{rgb(GREEN)}]
    assert report_on(*PICTURES, *records).warnings == ()


@pytest.mark.parametrize("notes", [(), [DOS_PALETTE]])
@pytest.mark.parametrize(("number", "index"), [(781, 206), (775, COMPANY), (788, 36), (5004, 183)])
def test_a_callback_names_one_of_openttds_tables(number, index, notes):
    assert sections(*recoloured(IS_COMPANY, answer(number)), notes=notes) == [{rgb(index)}]


def test_a_two_colour_table_repaints_the_second_range_too():
    assert sections(*recoloured(IS_SECOND, answer(5000 + 16 * 3), p1C=0x02)) == [{rgb(66)}]


def test_each_layer_names_its_own_table():
    layer = choose(VEHICLES, 9, after(store(0x100, 6000)), [(IS_RED, 0, 0)], IS_RED)
    records = *own_table({RED: GREEN}), layer, uses(VEHICLES, 100, 9)
    assert sections(bus(**LAYERED), *records) == [{rgb(GREEN)}]
    assert sections(bus(), *records) == [{rgb(RED)}]


def test_a_table_to_which_the_owners_colour_is_added_takes_the_lines_colour():
    (colours,) = sections(*own_table({RED: COMPANY}), *recoloured(IS_RED, answer(0x4000 | 6000)))
    assert is_line_colour(colours)


def test_so_does_a_table_that_is_worked_out_from_the_owners_colour():
    worked_out = choose(VEHICLES, 8, [term(0x43, 0x0F, 24), constant(775, 0x00)])
    (colours,) = sections(worked_out, *recoloured(IS_COMPANY, 8))
    assert is_line_colour(colours)


def test_subtypes_that_look_different_are_liveries():
    names = choose(VEHICLES, 6, [term(0xF2)], [(answer(n), n, n) for n in range(4)], answer(0x400))
    short = choose(VEHICLES, 7, [term(0xF2)], [(answer(4), 3, 3)])
    length = choose(VEHICLES, 8, [term(0x10)], [(7, 0x23, 0x23)])
    looks = choose(VEHICLES, 9, [term(0xF2)], [(IS_RED, 2, 2), (IS_SECOND, 3, 3)], IS_GREEN)
    (vehicle,) = report_on(
        *PICTURES,
        texts(0xD000, b" (Country)", b" (More seats)", b" (City)", b" (Short)"),
        bus(p17=0x20),
        *(names, short, length, looks, callbacks(VEHICLES, 10, {0x19: 6, 0x36: 8}, 9)),
        uses(VEHICLES, 100, 10),
    ).vehicles
    model, art = vehicle.model, Art(vehicle.offers)
    shown = {
        each.name: colours_in(art.sheet("vehicle", f"{model.key}/{each.name}", like=model.key))
        for each in model.liveries
    }
    assert shown == {"Country": {rgb(GREEN)}, "City": {rgb(RED)}}


@pytest.mark.parametrize(
    ("variable", "built", "colour"), [(0x49, 1960, RED), (0x49, 1975, GREEN), (0x24, 1960, GREEN)]
)
def test_pictures_follow_the_year_of_building_or_the_present_one(variable, built, colour):
    chain = choose(VEHICLES, 9, [term(variable)], [(IS_RED, 0, 1969)], IS_GREEN)
    (offer,) = report_on(*PICTURES, bus(), chain, uses(VEHICLES, 100, 9)).offers
    facts = TileFacts(built_day=new_years_day(built), today=new_years_day(1980))
    assert colours_in(offer.choose(facts)) == {rgb(colour)}
    assert offer.choose(facts._replace(today=new_years_day(1981))) is offer.choose(facts)
