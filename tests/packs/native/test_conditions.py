"""A manifest's `when`, and which of several sheets wins."""

from datetime import date

import pytest
from PIL import Image

from ttdlike.errors import GameError
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.world.clock import days_to

SIDES = ("ne", "se", "sw", "nw")
SHEET = """
[[sheet]]
group = "person"
file = "sheet.png"
cell = [1, 1]
anchor = [0, 0]
zoom = 1
"""


@pytest.fixture
def winner(tmp_path):
    """Which of some sheets, counted from 1, a tile gets. Each is given as its extra lines."""
    Image.new("RGBA", (8, 1)).save(tmp_path / "sheet.png")

    def winner(*sheets, name="ROAD", **facts):
        entries = (f"{SHEET}count = {number}\n{lines}" for number, lines in enumerate(sheets, 1))
        (tmp_path / "pack.toml").write_text('name = "Test"' + "".join(entries))
        library = Library.of([tmp_path])
        sheet = Art(library.offers_of(library.slots[0])).sheet("person", name, TileFacts(**facts))
        return sheet and len(sheet)

    return winner


@pytest.mark.parametrize("lines", ["zones = [1, 3]", "when = { zones = [1, 3] }"])
def test_zones_include_both_ends(winner, lines):
    assert [zone for zone in range(5) if winner(lines, zone=zone)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("names", "expected"), [('"NW"', 1), ('"SW"', 2), ('"SE"', 4), ('"NE", "SW"', 10)]
)
def test_pieces_match_exactly(winner, names, expected):
    lines = f"when = {{ pieces = [{names}] }}"
    assert [pieces for pieces in range(16) if winner(lines, pieces=pieces)] == [expected]


def test_built_from_and_built_before_meet_at_new_year(winner):
    sheets = "when = { built_before = 1970 }", "when = { built_from = 1970 }"
    new_year = days_to(date(1970, 1, 1))
    assert [winner(*sheets, built_day=day) for day in (0, new_year - 1, new_year)] == [1, 1, 2]
    assert winner(sheets[0], built_day=new_year) is None


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("suffix", "expected"), [("", ["DIRT", None]), ("_not", ["ROAD", "HWAY"])])
def test_a_neighbour_is_wanted_or_refused(winner, side, suffix, expected):
    def holds(label):
        neighbours = tuple(label if each == side else "COBL" for each in SIDES)
        return winner(f'when = {{ {side}{suffix} = ["DIRT", "no road"] }}', neighbours=neighbours)

    assert list(filter(holds, ["DIRT", None, "ROAD", "HWAY"])) == expected


def test_a_table_needs_all_its_keys_and_a_list_any_of_its_tables(winner):
    lines = 'zones = [0, 3]\nwhen = [{ zones = [2, 4], pieces = ["NW"] }, { pieces = ["SW"] }]'
    tiles = [(zone, pieces) for zone in (0, 2, 4) for pieces in (1, 2, 4)]
    matching = [(zone, pieces) for zone, pieces in tiles if winner(lines, zone=zone, pieces=pieces)]
    assert matching == [(0, 2), (2, 1), (2, 2)]


def test_a_named_sheet_beats_a_general_one_and_then_the_later_wins(winner):
    in_centre = "when = { zones = [4, 4] }"
    sheets = f'for = ["ROAD"]\n{in_centre}', "", "", in_centre
    assert winner(*sheets, zone=4) == 1
    assert winner(*sheets, zone=4, name="DIRT") == 4
    assert winner(*sheets, zone=0) == 3


@pytest.mark.parametrize(
    "keys",
    [
        "zone = 1",
        "zones = [0, 5]",
        'pieces = ["N"]',
        "built_from = 0",
        "built_before = 10000",
        'ne = ["TARMAC"]',
        f"ne = {[f'{number:04}' for number in range(129)]}",
    ],
    ids=lambda keys: keys[:20],
)
def test_a_mistake_names_the_manifest_and_the_key(winner, keys):
    with pytest.raises(GameError, match=r"pack\.toml: .*when"):
        winner(f"when = {{ {keys} }}")


def test_a_neighbour_that_the_sheet_does_not_name_counts_as_its_kin(winner):
    facts = {"neighbours": ("ELRL", None, None, None), "kin": (("TRAM",), (), (), ())}
    assert winner('when = { ne = ["TRAM"] }', **facts) == 1
    assert winner('when = { ne = ["TRAM"], se_not = ["ELRL"] }', **facts) is None
