import msgspec
import pytest

from tests.packs.grf.loading import load_road_types
from ttdlike.content.road_types import RoadType
from ttdlike.errors import GameError
from ttdlike.packs.grf.sortd.compiler import compile_source
from ttdlike.packs.grf.sortd.properties import PROPERTIES

HEAD = 'grf_id = "TEST"\nname = "Test"\n[[road_type]]\nlabel = "ROAD"\n'

# A line of source, the bytes that end its block (for a text, its id), and the value loaded.
STATEMENTS = {
    "toolbar_text": ('toolbar_text = "Straße {1}"', "09 00DC", "Straße {1}"),
    "menu_text": ('menu_text = "Улица 🚎"', "0A 00DC", "Улица 🚎"),
    "purchase_text": ('purchase_text = "two\\nlines"', "0B 00DC", "two lines"),
    "replace_text": ('replace_text = "Þ"', "0C 00DC", "Þ"),
    "news_text": ('news_text = ""', "0D 00DC", ""),
    "compatible": ('compatible = ["DIRT"]', "0E 01 44495254", ("DIRT",)),
    "powered": ('powered = ["DIRT"]', "0F 01 44495254", ("DIRT",)),
    "flags": ('flags = ["catenary", "towns_build"]', "10 81", 0x81),
    "minimum_speed": ("minimum_speed_kmh = 127.5", "11 FF", 255),
    "cost_factor": ("cost_factor = 300", "13 2C01", 300),
    "speed_limit": ("speed_limit_kmh = 130", "14 0401", 260),
    "tractive_effort": ("tractive_effort_percent = 110", "15 8D", 141),
    "map_colour": ("map_colour = 0", "16 00", 0),
    "introduction_day": ("introduction_date = 1920-01-01", "17 51B30A00", 701265),
    "requires": ('requires = ["DIRT"]', "18 01 44495254", ("DIRT",)),
    "introduces": ('introduces = ["DIRT"]', "19 01 44495254", ("DIRT",)),
    "sort_order": ("sort_order = 7", "1A 07", 7),
    "name": ('name = "Lane"', "1B 00DC", "Lane"),
    "upkeep_factor": ("upkeep_factor = 65535", "1C FFFF", 65535),
    "alternate_labels": ('alternate_labels = ["AAAA"]', "1D 01 41414141", ("AAAA",)),
    "rating": ("rating = 0x81", "1E 81", 0x81),
    "lanes": ("lanes = 2", "40 02", 2),
    "like": ('like = "DIRT"', "41 44495254", "DIRT"),
}


def test_every_field_of_a_road_type_has_a_property_and_a_case_here():
    derived = {
        "painted_wire_mm",
        "scenery",
        "from_openttd",
        "bare_track",
        "hidden",
        "layers",
        "surface",
    }
    fields = sorted(set(RoadType.__struct_fields__) - derived)
    assert sorted(prop.field for prop in PROPERTIES) == fields == sorted(["label", *STATEMENTS])


@pytest.mark.parametrize("field", STATEMENTS)
def test_a_stated_property_round_trips_and_leaves_the_others_alone(save, field):
    line, encoded, value = STATEMENTS[field]
    road = RoadType("ROAD", name="Old", news_text="old", cost_factor=99, speed_limit=9, flags=2)
    dirt = RoadType("DIRT")
    binary = compile_source(save((HEAD + line).encode(), ".toml"))
    assert binary.endswith(b"\x08ROAD" + bytes.fromhex(encoded) + bytes(8))
    edited = msgspec.structs.replace(road, **{field: value})
    assert load_road_types([save(binary)], [road, dirt]) == ([edited, dirt], [])


def test_a_source_saved_on_windows_compiles_the_same(save):
    windows = HEAD.replace("\n", "\r\n").encode("utf-8-sig")
    assert compile_source(save(windows, ".toml")) == compile_source(save(HEAD.encode(), ".toml"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("speed = 3", r"unknown field `speed` - at `\$.road_type\[0\]`"),
        ("lanes = 3", r"<= 2 - at .*\.lanes"),
        ("speed_limit_kmh = 50.2", r"multiple of 0.5 - at .*\.speed_limit_kmh"),
        ("minimum_speed_kmh = 128", r"<= 127.5 - at .*\.minimum_speed_kmh"),
        ("tractive_effort_percent = nan", r">= 0.* - at .*\.tractive_effort_percent"),
        ('flags = ["wires"]', r"'wires' is not one of catenary, .*\.flags"),
        ('flags = ["never_one_way", "only_one_way"]', r"contradicts .*\.flags"),
        ("introduction_date = 1950", r"1950 is neither a date .*\.introduction_date"),
        ('powered = ["WEGÉ"]', r"not four printable ASCII .*\.powered"),
        (f"powered = {['DIRT'] * 256}", r"more than 255 labels .*\.powered"),
        ('name = "a\\u0000"', r"U\+0000 .*road_type\[0\]\.name"),
        (f'name = "{"x" * 9000}"', r"more than 8192 bytes .*\.name"),
        ('[[road_type]]\nlabel = "ROAD"', r"stated twice .*road_type\[1\]\.label"),
        ("[[road_type]]", r"missing required field `label`"),
        ("name = Lane", r"line 5"),
        ("name = " + "[" * 2000, r"nested"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_place(save, line, message):
    with pytest.raises(GameError, match=r"pack1\.toml: .*" + message):
        compile_source(save((HEAD + line).encode(), ".toml"))


def test_a_source_in_another_encoding_is_refused(save):
    with pytest.raises(GameError, match="not UTF-8"):
        compile_source(save(HEAD.encode("utf-16"), ".toml"))
