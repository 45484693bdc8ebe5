"""A GRF file as a program: parameters, jumps, patches, and files that test for each other."""

import struct

import pytest

from tests.packs.grf.openttd import ROADS, VEHICLES, block, grf, word
from ttdlike.app.games import new_game, open_game
from ttdlike.errors import GameError
from ttdlike.packs.grf.binary.sources import GrfSource
from ttdlike.packs.grf.loader import load_grfs
from ttdlike.packs.library import Library
from ttdlike.persist.save import save
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

NEW_ROAD = block(ROADS, 1, p08=b"NEWR", p14=word(0))
# Writes parameter 0 over the speed limit of the block after it.
PATCHED_ROAD = [b"\x06\x00\x02\x0b\xff", NEW_ROAD]
DEFAULT_OF_90 = b"\x14CINFOCPARAC\0\0\0\0TNAME\x7fLimit\0BDFLT\x04\0\x5a\0\0\0\0\0\0\0"


def load(*files, parameters=None):
    return load_grfs([GrfSource("a.grf", data, parameters or {}) for data in files])


def limits(*files, **options):
    return {road.label: road.speed_limit for road in load(*files, **options).road_types}


def assign(operation, first, data):
    return struct.pack("<5Bi", 0x0D, 0, operation, first, 0xFF, data)


def skip_if_file(test, grfid):
    return bytes([0x07, 0x88, 4, test]) + grfid + b"\x01"


def test_a_parameter_has_its_default_unless_the_player_sets_it():
    data = grf(*PATCHED_ROAD, notes=[DEFAULT_OF_90])
    assert load(data).reports[0].parameters[0][:4] == (0, "Limit", "", 90)
    assert limits(data) == {"NEWR": 90}
    assert limits(data, parameters={"54455354": {0: 44}}) == {"NEWR": 44}


@pytest.mark.parametrize(
    ("operation", "first", "second", "result"),
    [(0x01, 7, 5, 12), (0x02, 7, 5, 2), (0x05, 8, -2, 2), (0x0A, -7, -2, 3), (0x09, 7, 0, 7)],
)
def test_arithmetic(operation, first, second, result):
    data = grf(assign(0, 0xFF, first), assign(operation, 0, second), *PATCHED_ROAD)
    assert limits(data) == {"NEWR": result}


def test_a_file_can_test_for_another_that_loads_later():
    needing, other = grf(skip_if_file(0x0A, b"OTHR"), NEW_ROAD), grf(grfid=b"OTHR")
    assert limits(needing) == {}
    assert limits(needing, other) == {"NEWR": 0}


def test_a_fatal_message_switches_the_file_off_and_says_why():
    loaded = load(grf(NEW_ROAD, b"\x0b\x03\x7f\xffNot today\0"))
    assert (loaded.road_types, loaded.reports[0].enabled) == ([], False)
    assert loaded.reports[0].warnings == ("a.grf: switched off: Not today",)


def test_a_file_can_switch_another_off():
    assert limits(grf(NEW_ROAD), grf(b"\x0e\x01TEST", grfid=b"OTHR")) == {}


def test_an_endless_loop_is_refused():
    with pytest.raises(GameError, match=r"offset \d+: the file jumps back without end"):
        load(grf(b"\x10\x20", b"\x09\x9a\x01\x00\x00\x20"))


def test_what_the_game_does_not_use_is_summed_up_in_one_line():
    loaded = load(grf(block(0x00, 0, p06=1), block(0x07, 0, p08=1), NEW_ROAD))
    assert loaded.reports[0].warnings == ("a.grf: not used: houses, trains",)
    assert len(loaded.road_types) == 1


def test_a_vehicle_has_its_name_in_english_and_its_figures_from_a_callback():
    names = [b"\x04\x01\x02\x01\x5aOmnibus\0", b"\x04\x01\x01\x01\x5aBus\0"]
    # Property 0F is answered with 33, and any other question fails.
    capacity = b"\x02\x01\x00\x81\x10\x00\xff\x01\x21\x80\x0f\x0f\xee\x00"
    uses = b"\x03\x01\x01\x5a\x00\x00\x00"
    data = grf(block(VEHICLES, 90, p06=1, p08=100, p0F=40), *names, capacity, uses)
    (vehicle,) = load(data).reports[0].vehicles
    assert (vehicle.model.name, vehicle.model.speed_kmh, vehicle.capacity) == ("Bus", 50, 33)


@pytest.mark.parametrize(("life", "last_year"), [({"p04": 20}, 1950), ({"p04": 255}, 0), ({}, 0)])
def test_a_vehicle_goes_off_sale_after_its_model_life(life, last_year):
    data = grf(block(VEHICLES, 90, p00=word(0), p06=1, p0F=40, **life))
    (vehicle,) = load(data).reports[0].vehicles
    assert (vehicle.model.year, vehicle.model.last_year) == (1920, last_year)


@pytest.mark.parametrize(("left_hand", "labels"), [(False, []), (True, ["NEWR"])])
def test_a_file_is_told_which_side_the_map_drives_on(tmp_path, left_hand, labels):
    skip_if_on_the_right = bytes([0x07, 0x86, 1, 0, 4, 1])
    (path := tmp_path / "a.grf").write_bytes(grf(skip_if_on_the_right, NEW_ROAD))
    setup = Setup(64, 1, 1960, left_hand=left_hand)
    game = new_game(setup, Landscape(towns=0, flat=True), Library.of([path]))
    save(game.world, tmp_path / "game")
    reopened = open_game(tmp_path / "game").library
    for library in (game.library, reopened, Library(reopened.slots, reopened)):
        assert [road.label for road in library.road_types() if road.label == "NEWR"] == labels
