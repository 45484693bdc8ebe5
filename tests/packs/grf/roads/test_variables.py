"""What a road type's chains are told of a tile on the map."""

import pytest

from tests.packs.grf.building import term
from tests.packs.grf.on_the_map import pixels_of, playing
from tests.packs.grf.openttd import (
    GREEN,
    RED,
    ROADS,
    TRAMS,
    block,
    choose,
    labels,
    patch,
    plain_groups,
    table,
    word,
)
from tests.support import road

TYPES = [
    table(0x16, b"ROAD", b"TEST"),
    table(0x17, b"ELRL", b"TRAK"),
    table(0x18, b"worn\0", b"other\0"),
    block(ROADS, 1, p08=b"TEST", p0F=labels("ROAD"), p1E=word(1) + word(0)),
    block(TRAMS, 1, p08=b"TRAK"),
    block(TRAMS, 2, p08=b"ODDT"),
]


@pytest.mark.parametrize(
    ("track", "asked", "value"),
    [
        (None, term(0x45), 0xFFFF01),
        ("TRAK", term(0x45), 0xFF0101),
        ("ODDT", term(0x45), 0xFFFE01),
        (None, term(0x7A, argument=0), 1),
        (None, term(0x7A, argument=1), 0),
    ],
)
def test_a_road_knows_the_types_on_its_tile_and_its_badges(tmp_path, track, asked, value):
    game = playing(
        tmp_path,
        *TYPES,
        *plain_groups(ROADS, 19, *(patch(each, 24, 12, -11, 10) for each in (RED, GREEN))),
        # A variable that is unavailable takes the first range.
        choose(ROADS, 2, [asked], [(0, value + 1, -1), (1, value, value)], 0),
        bytes([3, ROADS, 1, 1, 1, 0x02, 2, 0, 0, 0]),
    )
    for label in filter(None, ("TEST", track)):
        road(game.world, (4, 4), (10, 4), type=label)
    assert pixels_of(game, (7, 4), GREEN) > 100
    assert not pixels_of(game, (7, 4), RED)
