"""A name is kept on one line and in one spelling, whoever gives it."""

import unicodedata

import pytest

from tests.support import do, flat_world, refused
from ttdlike.commands.command import Refusal
from ttdlike.commands.land.districts import PaintDistrict, SetDistrict
from ttdlike.commands.names import checked_name
from ttdlike.content.scenarios import Goal
from ttdlike.packs.library import Library
from ttdlike.world.state.table import pack_text
from ttdlike.worldgen.editing import SetScenario

SIXTEEN_LETTERS = "Žižkov-Střížkové"


@pytest.fixture
def world():
    world = flat_world()
    do(world, PaintDistrict((1, 1), (2, 2)))
    return world


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Old\nTown", "Old Town"),
        (" \tOld\r\n\0\x1b\u2028Town\x85", "Old Town"),
        ("\u202eOld\u200b Town\ud800", "Old Town"),
        ("می\u200cشد", "می\u200cشد"),
        (unicodedata.normalize("NFD", SIXTEEN_LETTERS), SIXTEEN_LETTERS),
    ],
)
def test_a_districts_name_is_cleaned(world, given, kept):
    do(world, SetDistrict(1, name=given))
    assert world.districts.name[1].tolist() == pack_text(kept)


@pytest.mark.parametrize(
    ("given", "reason"), [("", "empty"), ("\n \u200d", "empty"), ("x" * 33, "at most 32 letters")]
)
def test_an_empty_or_long_name_is_refused(world, given, reason):
    assert reason in refused(world, SetDistrict(1, cycling=True, name=given)).reason


def test_a_name_is_never_cut_short_by_its_column():
    assert checked_name("я" * 32, 40) == list(("я" * 32).encode())
    with pytest.raises(Refusal, match="first 32 letters"):
        checked_name("я" * 33, 40)


def test_a_name_from_an_older_save_is_shown_on_one_line(world):
    world.districts.name[1] = pack_text("Old\nTown")
    assert world.districts.title(1) == "Old Town"


def test_a_scenarios_title_is_cleaned_before_it_is_measured(world):
    do(world, SetScenario("e\u0301" * 48 + "\n\n1", (Goal("passengers", 5),), 12))
    assert world.scenario.title == "é" * 48 + " 1"


def test_a_packs_names_are_cleaned(tmp_path):
    (tmp_path / "pack.toml").write_text(
        'name = "My\\npack"\n[[vehicle]]\nkey = "bus_classic"\nname = "S\\u030Ckoda\\n706"\n'
    )
    library = Library().adding([tmp_path])
    (slot,) = library.slots
    assert library.title(slot) == "My pack"
    assert [model.name for model in library.models_of(slot)] == ["Škoda 706"]
