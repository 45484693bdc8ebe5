import random

import msgspec
import pytest

from tests.packs.grf.loading import load_road_types
from ttdlike.content.road_types import RoadType, RoadTypes
from ttdlike.errors import GameError
from ttdlike.folders import bundled
from ttdlike.packs.grf.sortd.compiler import compile_source

ROADS = bundled("grf") / "roads.grf"


def test_the_binary_is_its_compiled_source():
    assert ROADS.read_bytes() == compile_source(ROADS.with_suffix(".toml"))


def test_loading_it_again_changes_nothing_and_warns_of_nothing(bundled_roads):
    assert load_road_types([ROADS], bundled_roads) == (bundled_roads, [])


def test_the_figures_in_block_units(bundled_roads):
    assert [
        (r.label, r.rating, r.speed_limit, r.minimum_speed, r.tractive_effort, r.flags)
        for r in bundled_roads
    ] == [
        ("DIRT", 0x10, 80, 0, 0x40, 0x00),
        ("ROAD", 0x80, 120, 0, 0x80, 0x80),
        ("ELRD", 0x88, 120, 0, 0x80, 0x01),
        ("TRAM", 0x90, 120, 0, 0x80, 0x35),
        ("ELTR", 0x98, 120, 0, 0x80, 0x35),
        ("HWAY", 0xA0, 0, 120, 0x88, 0x4E),
        ("COBL", 0x50, 60, 0, 0x70, 0x00),
        ("ASPH", 0x82, 140, 0, 0x90, 0x80),
        ("AVEN", 0x84, 140, 0, 0x80, 0x00),
        ("AVEW", 0x8C, 140, 0, 0x80, 0x01),
        ("HWYW", 0xA8, 0, 120, 0x88, 0x4F),
    ]


def test_where_each_types_vehicles_have_power(bundled_roads):
    types = RoadTypes(bundled_roads)
    everywhere = {road.label for road in types}
    assert {r.label: {types[i].label for i in types.powering(r.label)} for r in types} == {
        **dict.fromkeys(["DIRT", "COBL", "ROAD", "ASPH", "AVEN", "HWAY"], everywhere),
        **{key: {"ELRD", "ELTR", "AVEW", "HWYW"} for key in ["ELRD", "AVEW", "HWYW"]},
        "TRAM": {"TRAM", "ELTR"},
        "ELTR": {"TRAM", "ELTR"},
    }


@pytest.mark.parametrize(
    ("one", "other", "result"),
    [
        ("DIRT", "ROAD", "ROAD"),
        ("HWAY", "ROAD", "HWAY"),
        ("ELRD", "ROAD", "ELRD"),
        ("TRAM", "ROAD", "TRAM"),
        ("ELTR", "ELRD", "ELTR"),
        ("ELTR", "TRAM", "ELTR"),
        ("HWAY", "TRAM", None),
        ("HWAY", "ELRD", None),
        ("TRAM", "ELRD", None),
    ],
)
def test_junctions_whichever_is_built_first(bundled_roads, junction, one, other, result):
    types = RoadTypes(bundled_roads)
    assert junction(types, built=one, across=other) == result
    assert junction(types, built=other, across=one) == result


def test_every_truncation_is_refused(save):
    data = ROADS.read_bytes()
    for size in range(len(data)):
        with pytest.raises(GameError, match=r"pack\d+\.grf: offset \d+: \w"):
            load_road_types([save(data[:size])])


def test_a_mutation_is_refused_or_gives_types_that_can_be_saved(save):
    chance = random.Random(1)
    loaded, refusals = [], []
    for _ in range(600):
        data = bytearray(ROADS.read_bytes())
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            loaded += load_road_types([save(data)]).road_types
        except GameError as error:
            refusals.append(str(error))
    assert loaded
    assert msgspec.json.decode(msgspec.json.encode(loaded), type=list[RoadType]) == loaded
    assert refusals
    assert all(".grf: offset " in refusal for refusal in refusals)
