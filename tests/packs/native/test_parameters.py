"""A manifest's credits and parameters."""

import pytest

from tests.packs.native.authoring import sheet, write_pack
from ttdlike.packs.check import check_pack
from ttdlike.packs.info import pack_info
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot

TUNABLE = (
    """
author = ["Ann", "Bo"]
version = "1.10"
license = "CC0-1.0"

[[parameter]]
key = "seats"
name = "Seats"
min = 40
max = 120
default = 80

[[parameter]]
key = "style"
choices = ["Old", "New", "None"]

[[parameter]]
key = "huts"

[[vehicle]]
key = "mine"
like = "trolley_classic"
capacity = { parameter = "seats" }

[[shelter]]
key = "hut"
only_if = { huts = true }
""",
    sheet("vehicle", "mine", "cyan", 8, 'only_if = { style = ["Old", "New"] }'),
)


def test_the_credits_are_read_and_the_pack_is_sound(tmp_path):
    (pack,) = pack_info([Slot.at(write_pack(tmp_path, *TUNABLE))])["packs"]
    assert (pack["author"], pack["version"], pack["licence"]) == ("Ann, Bo", "1.10", "CC0-1.0")
    assert pack["parameters"] == {"seats": 80, "style": "Old", "huts": False}
    assert not check_pack(tmp_path).warnings


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, (80, 1, 1)),
        ({"seats": 41, "style": "None", "huts": True}, (41, 0, 2)),
        ({"seats": 500, "style": "Gone", "huts": 1, "other": 3}, (80, 1, 1)),
    ],
)
def test_settings_change_figures_art_and_what_is_added(tmp_path, settings, expected):
    library = Library([slot := Slot.at(write_pack(tmp_path, *TUNABLE)).chosen(settings=settings)])
    counts = len(library.offers_of(slot)), len(library.shelters())
    assert (library.models()[-1].capacity, *counts) == expected


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ('"1.10"', "1.10", "write `version` in quotes"),
        ("min = 40", "min = 0", "with `seats` at 0: `capacity`"),
        ("min = 40", "", "needs a `min`"),
        ("default = 80", "default = 8", "a number from 40 to 120"),
        ('parameter = "seats"', 'parameter = "seat"', "did you mean `seats`"),
        ('parameter = "seats"', 'parameter = "huts"', "not a number"),
        ("huts = true", 'huts = "yes"', "`huts` is true or false"),
        ('key = "huts"', 'key = "style"', "an earlier parameter"),
    ],
)
def test_a_mistake_is_named_whatever_the_settings(tmp_path, old, new, error):
    pack = write_pack(tmp_path, TUNABLE[0].replace(old, new), TUNABLE[1])
    assert error in check_pack(pack).errors[0]
