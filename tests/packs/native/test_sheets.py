import pytest
from PIL import Image

from tests.support import art
from ttdlike.content.buildings import BUILDINGS
from ttdlike.content.models import MODELS
from ttdlike.errors import GameError
from ttdlike.folders import bundled
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.packs.native.manifest import GROUP_SIZES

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
        "overlay": ["rails"],
        "forecourt": [],
        "shelter": ["glass"],
    }
    for group in GROUP_SIZES:
        for name in named.get(group, ["ROAD"]):
            assert art().sheet(group, name, TileFacts(zone=2)), (group, name)


@pytest.mark.parametrize(("zoom", "side"), [(1, 2), (2, 4), (4, 8)])
def test_a_picture_keeps_its_place_about_its_anchor_at_any_zoom(folder, zoom, side):
    image, left, top = Library.of([folder]).art().sheet("person").picture(1, zoom)
    assert (image.size, left, top) == ((side, side), 0, -side)
    assert image.getcolors() == [(side * side, (255, 255, 255, 255))]


def test_a_mask_takes_the_colour(folder):
    (folder / "pack.toml").write_text(MANIFEST + 'mask = "sheet.png"')
    picture = Library.of([folder]).art().sheet("person").picture(1, 2, (10, 20, 30))
    assert picture.image.getpixel((0, 0)) == (10, 20, 30, 255)


def test_a_manifest_saved_on_windows_reads_the_same(folder):
    (folder / "pack.toml").write_text(MANIFEST, "utf-8-sig", newline="\r\n")
    assert len(Library.of([folder]).art().sheet("person")) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("person", "people", "pack.toml: sheet 1 .*no group is called 'people'"),
        ("person", "road", "pack.toml: sheet 1 .*group 'road' needs 19"),
        ("zoom = 2", "zoom = 3", "pack.toml: sheet 1 .*`zoom`"),
        ("cell", "sell", "pack.toml: .*`sell`; did you mean `cell`"),
        ("[8, 8]", "[8, 8", "pack.toml: .*line"),
        ("count = 2", "count = 3", "sheet.png: group person: sprite 2 is missing"),
        ("sheet.png", "lost.png", "lost.png: .*No such file"),
        ("sheet.png", "pack.toml", "not a PNG"),
        ("sheet.png", "../sheet.png", "its own folder"),
        ("sheet.png", "/sheet.png", "its own folder"),
        ("sheet.png", "C:/sheet.png", "its own folder"),
        ("zoom = 2", 'zoom = 2\n[[vehicle]]\nkey = "new"', "vehicle 1 .*`like` must name"),
    ],
)
def test_mistakes_name_the_file_and_the_cause(folder, old, new, message):
    (folder / "pack.toml").write_text(MANIFEST.replace(old, new))
    with pytest.raises(GameError, match=message):
        Library.of([folder])


def test_designs_can_be_added_to_the_bundled_ones(folder):
    (folder / "pack.toml").write_text(MANIFEST + "adds = true")
    assert len(Library.of([folder]).art().sheet("person")) == len(art().sheet("person")) + 2


def test_eight_views_stand_for_every_heading_and_pitch(folder):
    Image.linear_gradient("L").resize((1, 8)).save(folder / "sheet.png")
    manifest = MANIFEST.replace('"person"', '"vehicle"').replace("[8, 8]", "[1, 1]")
    (folder / "pack.toml").write_text(manifest.replace("count = 2", "count = 8"))
    sheet = Library.of([folder]).art().sheet("vehicle", "unknown")
    views = [sheet.cell(f).image.getextrema()[0][1] // 32 for f in (0, 1, 8, 16, 24, 136)]
    # Along +x is to the SW, and along +y to the SE.
    assert views == [5, 5, 3, 1, 7, 3]


def test_a_vehicle_takes_the_figures_that_it_leaves_out_from_its_pattern(folder):
    table = '[[vehicle]]\nkey = "mine"\nlike = "trolley_classic"\ncapacity = 7\nlengths = [9, 6.5]'
    (folder / "pack.toml").write_text(MANIFEST + table)
    mine = Library.of([folder]).models()[-1]
    assert (mine.key, mine.kind, mine.capacity, mine.speed_kmh) == ("mine", "trolleybus", 7, 65)
    assert mine.bodies == [("mine", 9_000), ("mine_2", 6_500)]
    assert mine.stand_ins == ["trolley_classic"] * 2


def test_the_winter_pack_has_snow_where_the_base_has_grass():
    summer, winter = art(), Library.of([bundled("sprites") / "winter"]).art()
    blues = [
        each.sheet("ground", "grass").cell(0).image.getpixel((9, 9))[2] for each in (summer, winter)
    ]
    assert blues[0] < 128 < 230 < blues[1]


def test_a_vehicle_goes_off_sale_with_its_pattern_only_if_it_is_that_model(folder):
    tables = (
        {"key": "bus_early", "price": 5},
        {"key": "bus_classic", "year": 1990},
        {"key": "mine", "like": "bus_early"},
        {"key": "dated", "like": "bus_early", "last_year": 1940},
    )
    lines = (f"{key} = {value!r}" for table in tables for key, value in table.items())
    text = "\n".join(lines).replace("key =", "[[vehicle]]\nkey =")
    (folder / "pack.toml").write_text(MANIFEST + text)
    last_years = {model.key: model.last_year for model in Library.of([folder]).models()}
    assert [last_years[table["key"]] for table in tables] == [1955, 0, 0, 1940]


@pytest.mark.parametrize(
    ("names", "repainted"), [("", True), ('for = ["ROAD"]', True), ('for = ["DIRT"]', False)]
)
def test_art_for_ordinary_roads_covers_asphalt_too(folder, names, repainted):
    Image.new("RGBA", (8 * 19, 8), "red").save(folder / "sheet.png")
    manifest = MANIFEST.replace('"person"', '"road"').replace("count = 2", "count = 19")
    (folder / "pack.toml").write_text(manifest + names)
    image = Library.of([folder]).art().sheet("road", "ASPH").picture(0, 2).image
    assert (image.getcolors() == [(64, (255, 0, 0, 255))]) == repainted
