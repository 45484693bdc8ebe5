"""Packs that this project did not make, and that are not in the repository."""

from tests.packs.grf.loading import load_offers, load_road_types
from ttdlike.content.road_types import RoadTypes
from ttdlike.packs.sheets import Art

EXAMPLE = "sortd_example.grf"
EXAMPLE_JUNCTIONS = {
    ("DIRT", "ROAD"): "ROAD",
    ("ROAD", "HWAY"): "HWAY",
    ("ROAD", "TRAM"): "TRAM",
    ("HWAY", "TRAM"): None,
}


def test_openttd_packs_change_nothing_and_get_one_warning_each(outside_packs, bundled_roads):
    paths = [path for path in sorted(outside_packs.glob("*.grf")) if path.name != EXAMPLE]
    road_types, warnings = load_road_types(paths, bundled_roads)
    assert road_types == bundled_roads
    assert [line.partition(": only SORTD")[0] for line in warnings] == list(map(str, paths))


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
