import pytest
from PIL import Image

from tests.support import art
from ttdlike.content.buildings import BUILDINGS
from ttdlike.content.models import MODELS
from ttdlike.errors import GameError
from ttdlike.packs.library import Library
from ttdlike.packs.manifest import GROUP_SIZES
from ttdlike.packs.variables import TileFacts

MANIFEST = """name = "Test"
[[sheet]]
group = "person"
file = "sheet.png"
cell = [8, 8]
anchor = [3, 5]
count = 2
zoom = 2
"""


@pytest.fixture
def folder(tmp_path):
    sheet = Image.new("RGBA", (16, 8))
    sheet.paste("white", (11, 1, 15, 5))
    sheet.save(tmp_path / "sheet.png")
    (tmp_path / "pack.toml").write_text(MANIFEST)
    return tmp_path


def test_the_bundled_pack_has_everything_that_is_drawn():
    named = {
        "building": [building.key for building in BUILDINGS],
        "vehicle": [sheet for model in MODELS for sheet, _ in model.bodies],
        "ground": ["grass", "meadow", "rock", "sand", "water"],
        "trees": ["broadleaf", "conifer"],
        "icon": ["menu"],
    }
    for group in GROUP_SIZES:
        for name in named.get(group, ["ROAD"]):
            assert art().sheet(group, name, TileFacts(zone=2)), (group, name)


@pytest.mark.parametrize(("zoom", "side"), [(1, 2), (2, 4), (4, 8)])
def test_a_picture_keeps_its_place_about_its_anchor_at_any_zoom(folder, zoom, side):
    image, left, top = Library([folder]).art().sheet("person").picture(1, zoom)
    assert (image.size, left, top) == ((side, side), 0, -side)
    assert image.getcolors() == [(side * side, (255, 255, 255, 255))]


def test_a_mask_takes_the_colour(folder):
    (folder / "pack.toml").write_text(MANIFEST + 'mask = "sheet.png"')
    picture = Library([folder]).art().sheet("person").picture(1, 2, (10, 20, 30))
    assert picture.image.getpixel((0, 0)) == (10, 20, 30, 255)


def test_a_manifest_saved_on_windows_reads_the_same(folder):
    (folder / "pack.toml").write_text(MANIFEST, "utf-8-sig", newline="\r\n")
    assert len(Library([folder]).art().sheet("person")) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("person", "people", "pack.toml: no group is called 'people'"),
        ("person", "road", "pack.toml: group 'road' needs 19"),
        ("zoom = 2", "zoom = 3", "pack.toml: zoom must be"),
        ("cell", "sell", "pack.toml: .*`sell`"),
        ("[8, 8]", "[8, 8", "pack.toml: .*line"),
        ("count = 2", "count = 3", "sheet.png: it has room for 2 cells"),
        ("sheet.png", "lost.png", "lost.png: No such file"),
        ("sheet.png", "pack.toml", "not a PNG"),
        ("sheet.png", "../sheet.png", "its own folder"),
    ],
)
def test_mistakes_name_the_file_and_the_cause(folder, old, new, message):
    (folder / "pack.toml").write_text(MANIFEST.replace(old, new))
    with pytest.raises(GameError, match=message):
        Library([folder])
