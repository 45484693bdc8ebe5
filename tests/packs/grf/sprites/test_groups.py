"""Actions 1 to 3: which set a tile gets, and which of its pictures is which."""

import pytest

from tests.packs.grf.building import (
    NOTHING,
    RESULT,
    Pixels,
    constant,
    container_1,
    heading,
    real_group,
    sets,
    showing,
    switch,
    term,
    use,
)
from tests.packs.grf.loading import load_offers
from ttdlike.errors import GameError
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.chains import MAX_DEPTH
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.packs.native.manifest import GROUP_SIZES

NO, YES, TOP = 0, 1, 9  # group ids


@pytest.fixture
def chosen(save):
    """Which of the groups NO and YES a chain from TOP ends in, if either."""

    def chosen(*records, version=8, **facts):
        two_sets = sets(*([Pixels(top=-number)] * 4 for number in (NO, YES)))
        start = [*heading(version), *two_sets, real_group(NO, NO), real_group(YES, YES)]
        art = Art(load_offers(save(container_1([*start, *records, use(TOP)]))))
        sheet = art.sheet("furniture", "ROAD", TileFacts(**facts))
        return sheet and sheet.cell(0).anchor[1]

    return chosen


def equals(terms, value, kind=0x89):
    return switch(TOP, terms, [(YES, value, value)], NO, kind)


@pytest.mark.parametrize(
    ("variable", "value", "facts"),
    [
        (0x43, 715_000, {"built_day": 715_000}),
        (0x44, 3, {"zone": 3}),
        (0x45, 10, {"pieces": 10}),
        (0x46, 0xFF_80_00_01, {"neighbours": ("DIRT", "ROAD", None, "HWAY")}),
    ],
)
def test_a_switch_chooses_by_the_tile(chosen, variable, value, facts):
    group = equals([term(variable)], value)
    assert (chosen(group, **facts), chosen(group)) == (YES, NO)


def test_the_first_range_that_fits_wins_and_includes_its_ends(chosen):
    group = switch(TOP, [term(0x44)], [(YES, 1, 2), (NO, 2, 3)], kind=0x81)
    assert [chosen(group, zone=zone) for zone in range(5)] == [None, YES, YES, NO, None]


@pytest.mark.parametrize("kind", [0x81, 0x85, 0x89])
@pytest.mark.parametrize(
    ("operator", "total", "value", "expected"),
    [
        (0x00, -1, 3, 2),
        (0x01, 2, 3, -1),
        (0x02, -1, 3, -1),
        (0x03, -1, 3, 3),
        (0x04, -1, 3, 3),
        (0x05, -1, 3, -1),
        (0x06, -7, 2, -3),
        (0x06, 7, 0, 7),
        (0x07, -7, 2, -1),
        (0x08, 7, -1, 0),
        (0x09, -1, 4, 3),
        (0x09, 7, 0, 7),
        (0x0A, -3, 5, -15),
        (0x0B, 6, 3, 2),
        (0x0C, 6, 3, 7),
        (0x0D, 6, 3, 5),
        (0x0E, 6, 3, 6),
        (0x0F, 6, 3, 3),
        (0x10, 6, 3, 6),
        (0x11, 6, 31, 12),
        (0x12, -1, 3, 0),
        (0x13, -1, 3, 2),
        (0x13, 3, 3, 1),
        (0x14, 3, 34, 12),
        (0x15, 12, 2, 3),
        (0x16, -8, 2, -2),
    ],
)
def test_operators(chosen, kind, operator, total, value, expected):
    assert chosen(equals([constant(total), constant(value, operator)], expected, kind)) == YES


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ([term(0x45, mask=3, shift=2)], 2),
        ([term(0x45, shift=0x40, division=(-20, 4))], -2),
        ([term(0x45, shift=0x80, division=(-20, 4))], -1),
        ([constant(-8), constant(28, 0x15)], 15),
        ([constant(7), constant(5, 0x0E), term(0x7D, argument=5, operator=0x00)], 14),
        ([constant(7), constant(7, 0x0E), term(0x7B, argument=0x7D, operator=0x0A)], 49),
        ([term(0x7E, argument=YES)], 0xFFFF),
        *(([term(variable)], 0) for variable in (0x0C, 0x40, 0x41, 0x42, 0x5F)),
        ([term(0x7F, argument=3)], 0),
    ],
)
def test_terms(chosen, terms, expected):
    assert chosen(equals(terms, expected), pieces=11) == YES


def test_a_called_switch_gives_its_total(chosen):
    called, call = switch(5, [constant(0x18003)]), term(0x7E, argument=5)
    assert chosen(called, equals([call], 3)) == YES
    assert chosen(called, equals([call, term(0x1C, operator=0x0F)], 0x18003)) == YES


@pytest.mark.parametrize(("version", "result"), [(7, 0x12), (8, 0x7F12)])
def test_old_versions_have_one_byte_results(chosen, version, result):
    called, caller = real_group(5, 0xFF12), equals([term(0x7E, argument=5)], result)
    assert chosen(called, caller, version=version) == YES


def test_an_unavailable_variable_takes_the_first_range_or_else_the_default(chosen):
    assert chosen(equals([term(0x50)], 77)) == YES
    assert chosen(equals([term(0x44)], 77, kind=0x8A)) == YES  # of the parent
    assert chosen(switch(TOP, [term(0x50)], default=YES)) == YES


@pytest.mark.parametrize("end", [NOTHING, RESULT | YES])
def test_a_chain_that_ends_in_no_set_offers_nothing(chosen, end):
    assert chosen(switch(TOP, [constant(0)], [(end, 0, 0)], YES)) is None


@pytest.mark.parametrize("start", [b"\x80\0\0", b"\x83\0\0", b"\x84\0\0\0"])
def test_a_random_group_takes_its_first_choice(chosen, start):
    assert chosen(bytes([2, 0x53, TOP]) + start + bytes([2, YES, 0, NO, 0])) == YES


def test_a_reference_means_what_it_did_when_it_was_read(chosen):
    assert chosen(equals([constant(0)], 0), real_group(YES, NO), *sets([Pixels()] * 4)) == YES


def test_a_later_action_1_replaces_only_its_own_sets(chosen):
    one_empty_set = b"\x01\x53\x01\x00"
    assert chosen(one_empty_set, real_group(TOP, NO)) is None
    assert chosen(one_empty_set, real_group(TOP, YES)) == YES
    set_300 = [b"\x01\x53\x00\xff\x2c\x01\x01\x04", *[Pixels(top=-7)] * 4]
    assert chosen(*set_300, real_group(TOP, 300)) == 7


@pytest.mark.parametrize("ids", [b"\x00", b"\x81\x07"])
def test_an_action_3_that_is_not_about_road_types_is_ignored(chosen, ids):
    assert chosen(real_group(TOP, YES), b"\x03\x53" + ids + b"\x01\xff\0\0\0\0") == YES


def test_a_chain_may_be_only_so_deep(chosen):
    deepest = [real_group(TOP, YES), *[switch(TOP, [constant(0)], [(TOP, 0, 0)])] * MAX_DEPTH]
    assert chosen(*deepest) == YES
    with pytest.raises(GameError, match=r"offset \d+: group 09: .* 200 groups deep"):
        chosen(*deepest, deepest[-1])


def test_calls_may_not_multiply_without_bound(chosen):
    twice = switch(TOP, [term(0x7E, argument=TOP), term(0x7E, argument=TOP, operator=0)])
    with pytest.raises(GameError, match="10,000 terms"):
        chosen(*[twice] * 20)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (b"\x02\x53\x09\x90", "type 90 is unknown"),
        (switch(TOP, [constant(0), constant(0, 0x17)]), "not a valid Operator"),
        (switch(TOP, [constant(0)])[:-1], "ends too early"),
        (use(YES, 0x0C), "group type 0C is unknown"),
        (use(YES, road_id=2), "road type 2 has no label"),
        (use(YES, 0x02), "a road set needs 17 or 19 pictures, not 4"),
    ],
)
def test_mistakes_are_refused_at_load(chosen, record, message):
    with pytest.raises(GameError, match=message):
        chosen(record)


BLANKS = [None] * 4


@pytest.mark.parametrize(
    ("group_type", "size", "group", "order"),
    [
        (0x00, 12, "menu", range(12)),
        (0x01, 8, "one_way", range(8)),
        (0x01, 18, "one_way", [1, 4, 0, 3, 1, 4, 0, 3]),
        (0x02, 17, "road", [*range(11), 13, 14, 15, 16, 11, 12, 12, 11]),
        (0x02, 19, "road", range(19)),
        (0x03, 4, "tunnel", range(4)),
        (0x04, 29, "hangers", range(29)),
        (0x05, 29, "masts", [*range(19), *BLANKS, *range(23, 29)]),
        *((0x06, size, "bridge", range(6)) for size in (6, 10, 11)),
        (0x07, 2, "crossing", range(2)),
        (0x08, 6, "depot", range(6)),
        (0x09, 4, "furniture", range(4)),
        (0x0A, 4, "portal", range(4)),
        (0x0B, 26, "stop", [0, 1, *BLANKS, *range(2, 14), *BLANKS, *range(14, 26)]),
        (0x0B, 34, "stop", range(34)),
    ],
)
def test_every_group_type_comes_out_in_the_games_order(save, group_type, size, group, order):
    numbered = [Pixels(top=number) for number in range(size)]
    art = Art(load_offers(save(container_1(showing(numbered, group_type)))))
    sheet = art.sheet(group, "ROAD")
    pictures = [sheet.picture(index, 1) for index in range(len(sheet))]
    assert [each.top if each.image.getbbox() else None for each in pictures] == list(order)
    assert len(sheet) in GROUP_SIZES[group]
    assert art.sheet(group, "DIRT") is None


def test_a_set_of_17_mirrors_two_dead_ends_about_the_tiles_middle(save):
    lopsided = Pixels(b"\x0f\x0f\x01", width=3, left=10)
    art = Art(load_offers(save(container_1(showing([lopsided] * 17, 0x02)))))
    north_east, north_west = (art.sheet("road", "ROAD").picture(index, 1) for index in (15, 18))
    assert (north_east.left, north_west.left) == (9, -12)
    assert north_west.image.getpixel((0, 0)) == north_east.image.getpixel((2, 0))


def test_the_bundled_art_fills_in_what_a_file_leaves_out(save):
    art = Library.of([save(container_1(showing([Pixels()] * 4)))]).art()
    town = TileFacts(zone=2)
    assert art.sheet("furniture", "ROAD", town).cell(0).image.size == (1, 1)
    assert art.sheet("furniture", "DIRT", town).cell(0).image.size != (1, 1)
    assert art.sheet("road", "ROAD", town)
