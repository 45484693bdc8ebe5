"""Packs that this project did not make, and that are not in the repository."""

import json

from tests.packs.grf.loading import load_offers, load_road_types
from ttdlike.content.combining import shared_layers
from ttdlike.content.road_types import RoadTypes
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.info import pack_info
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot

EXAMPLE = "sortd_example.grf"
EXAMPLE_JUNCTIONS = {
    ("DIRT", "ROAD"): "ROAD",
    ("ROAD", "HWAY"): "HWAY",
    ("ROAD", "TRAM"): "TRAM",
    ("HWAY", "TRAM"): None,
}


def _info(folder, case):
    slots = [Slot.at(folder / name) for name in case["files"]]
    for name, values in case.get("parameters", {}).items():
        place = case["files"].index(name)
        slots[place] = slots[place].chosen(parameters={case["grfid"]: dict(enumerate(values))})
    return pack_info(slots)


def test_they_define_what_openttd_finds_in_them(outside_packs):
    expected = json.loads((outside_packs / "expected.json").read_text())
    for case in expected["cases"] + expected["parameter_cases"]:
        info = _info(outside_packs, case)
        last, vehicles = info["packs"][-1], info["vehicles"]
        assert (last["grfid"], last["name"]) == (case["grfid"], case["name"])
        assert [{**road, "rating": 0} for road in info["road_types"]] == [
            {**road, "rating": 0} for road in case["road_types"]
        ]
        counts = {
            "vehicles": len(vehicles),
            "trolleybuses": sum(each["poles"] for each in vehicles),
            "passenger_vehicles": sum(each["kind"] != "lorry" for each in vehicles),
        }
        # OpenTTD 13 cannot load IkarusSet7.
        assert counts == case["with_elrd"] if case["with_elrd"] else vehicles, case["files"]
        by_name = {each["name"]: each for each in vehicles}
        for sample in case.get("sample_vehicles", []):
            found = by_name[sample["name"]]
            assert (found["speed_kmh"], found["capacity"]) == (
                sample["speed_kmh"],
                sample["capacity"],
            )
            assert found["power_kw"] == round(sample["power_hp"] * 0.7457)


def test_any_two_roads_of_a_pack_cross_where_openttd_lets_them(outside_packs):
    for name in ("auzrattroadsjffork01", "urs", "example_roadtype_and_tramtype", "basic_highway"):
        path = outside_packs / f"{name}.grf"
        types = Library.of([path]).road_types()
        for one in load_road_types([path]).road_types:
            for other in filter(None, map(types.find, one.powered)):
                assert shared_layers(types, types.find(one.label), other), (one.label, other)
                assert shared_layers(types, other, types.find(one.label)), (one.label, other)


def test_the_sortd_example_alone(outside_packs, junction):
    road_types, warnings = load_road_types([outside_packs / EXAMPLE])
    assert [
        (r.label, r.name, r.rating, r.tractive_effort, r.speed_limit, r.minimum_speed, r.flags)
        for r in road_types
    ] == [
        ("DIRT", "Dirt", 0x10, 0x40, 2 * 48, 0, 0x00),
        ("ROAD", "Tarmac", 0x80, 0x80, 2 * 80, 0, 0x80),
        ("TRAM", "Tarmac+tram", 0x90, 0x80, 2 * 70, 0, 0x35),
        ("HWAY", "Highway", 0xA0, 0x88, 0, 2 * 60, 0x4E),
    ]
    assert not warnings
    types = RoadTypes(road_types)
    assert {pair: junction(types, *pair) for pair in EXAMPLE_JUNCTIONS} == EXAMPLE_JUNCTIONS


def test_the_sortd_example_edits_the_bundled_types(outside_packs, bundled_roads, junction):
    types = RoadTypes(load_road_types([outside_packs / EXAMPLE], bundled_roads).road_types)
    # Its lists know nothing of ELRD and ELTR, yet buses and trams keep them.
    assert [(r.label, r.powered) for r in types] == [(r.label, r.powered) for r in bundled_roads]
    dirt = types[types.find("DIRT")]
    assert (dirt.name, dirt.speed_limit, dirt.cost_factor) == ("Dirt", 2 * 48, 3)
    expected = EXAMPLE_JUNCTIONS | {("ELRD", "ROAD"): "ELRD", ("ELTR", "TRAM"): "ELTR"}
    assert {pair: junction(types, *pair) for pair in expected} == expected


def test_the_sortd_example_has_a_white_post_beside_each_edge(outside_packs):
    sheet = Art(load_offers(outside_packs / EXAMPLE)).sheet("furniture", "ROAD")
    posts = [sheet.picture(edge, 1) for edge in range(4)]
    assert [(post.left, post.top) for post in posts] == [(13, 5), (13, 19), (-14, 19), (-14, 5)]
    for post in posts:
        assert (post.image.size, post.image.getcolors()) == ((1, 4), [(4, (252, 252, 252, 255))])
