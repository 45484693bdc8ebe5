import re

import numpy as np

from tests.cities.building import box, imported, kind_at, left_out
from tests.cities.sketch import Sketch
from tests.support import wait
from ttdlike.actors import town_growth
from ttdlike.cities.town.population import scale_for
from ttdlike.content.travel import Age
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.sim.roads.wayfinding import NOWHERE, doorsteps
from ttdlike.world import invariants
from ttdlike.world.state.tiles import Cover


def built_up(storeys="5"):
    sketch = Sketch().grid()
    for x, y in np.ndindex(4, 4):
        first = 11 + 10 * x, 11 + 10 * y
        sketch.way(*box(first, np.add(first, 8)), building="apartments", building__levels=storeys)
    return sketch


def test_a_building_is_what_its_tags_footprint_and_storeys_say():
    wanted = [
        ("tower", 1, {"building": "apartments", "building__levels": "12"}),
        ("tower", 1, {"building": "yes", "height": "40 m"}),
        ("flats", 1, {"building": "yes", "building__levels": "4,5"}),
        ("terrace", 0.8, {"building": "terrace", "building__levels": "many"}),
        ("house", 0.55, {"building": "house"}),
        ("cottage", 0.45, {"building": "bungalow", "building__levels": "nan"}),
        ("shop", 1, {"building": "yes", "shop": "bakery"}),
        ("office", 1, {"building": "office", "building__levels": "5"}),
        ("works", 1, {"building": "warehouse"}),
        ("school", 1, {"building": "yes", "amenity": "school"}),
        ("college", 1, {"building": "university"}),
        ("hall", 1, {"building": "church"}),
        (None, 1, {"building": "garages"}),
    ]
    sketch = Sketch().grid((4, 50, 60), y4={"highway": "tertiary"})
    for number, (_, side, tags) in enumerate(wanted):
        x, inset = 8 + 3 * number, (1 - side) / 2
        sketch.way(*box((x + inset, 5 + inset), (x - inset, 5 - inset)), **tags)
    world = imported(sketch).world
    assert [kind_at(world, (8 + 3 * n, 5)) for n in range(len(wanted))] == [w[0] for w in wanted]


def test_points_and_land_use_tell_what_a_plain_building_is_for():
    sketch = Sketch().grid()
    for x in (12, 15, 23):
        sketch.way(*box((x, 21), (x, 21)), building="yes")
    sketch.node((12, 21), shop="bakery")
    sketch.way(*box((21, 21), (29, 29)), landuse="industrial")
    world = imported(sketch).world
    assert [kind_at(world, (x, 21)) for x in (12, 15, 23)] == ["shop", "terrace", "works"]


def test_a_building_under_a_street_moves_aside_and_one_far_from_any_is_reported():
    sketch = Sketch().grid((10, 20, 30))
    sketch.way(*box((15, 20), (15, 20)), building="office", building__levels="6")
    sketch.way(*box((36, 20), (36, 20)), building="office", building__levels="6")
    sketch.way(*box((50, 50), (51, 51)), building="office")
    site = imported(sketch)
    world = site.world
    assert [kind_at(world, tile) for tile in ((15, 19), (15, 21), (36, 20))] == ["office"] * 3
    assert left_out(site, "tiles of building") == 4
    assert (doorsteps(world, world.buildings.place[1:]) != NOWHERE).all()


def test_streets_without_buildings_are_filled_from_land_use_but_not_in_a_park():
    sketch = Sketch().grid()
    sketch.way(*box((11, 11), (19, 19)), landuse="retail")
    sketch.way(*box((31, 31), (39, 39)), leisure="park")
    site = imported(sketch)

    def kinds(first):
        return {kind_at(site.world, (first + x, first + y)) for x, y in np.ndindex(9, 9)}

    assert "shop" in kinds(11) and {"house", "cottage"} <= kinds(21)
    assert kinds(31) == {None, "park"}
    assert any("only streets" in note for note in site.summary.notes)


def test_a_dense_city_is_scaled_to_its_streets_and_everyone_has_somewhere_to_go():
    low, high = imported(built_up("4")), imported(built_up("20"))
    for site in (low, high):
        world = site.world
        assert 2.5 < world.population / np.count_nonzero(world.tiles.road) < 4.2
        assert np.mean(world.citizens.work[world.citizens.age < Age.SENIOR] != 0) > 0.9
        assert any(f"{world.population:,} of the" in note for note in site.summary.notes)
    shares = [int(re.search(r"scaled to (\d+)%", s.summary.notes[-1])[1]) for s in (low, high)]
    assert 5 > shares[0] > 2 * shares[1] > 0


def test_the_day_lengthens_with_the_map_and_people_walk_further():
    assert [scale_for(size).day_stretch for size in (64, 128, 256, 384, 1024)] == [1, 1, 2, 3, 4]
    scale = imported(Sketch().grid()).world.setup.scale
    assert (scale.sure_walk, scale.longest_walk) == (10, 25)


def test_the_town_and_its_districts_have_their_real_names():
    sketch = built_up()
    sketch.node((29, 41), place="town", name="Сергиев  Посад")
    sketch.node((15, 15), place="suburb", name="東山区")
    sketch.node((45, 45), place="suburb", name="Ж" * 40)
    sketch.node((300, 300), place="suburb", name="Elsewhere")
    world = imported(sketch).world
    assert world.towns.title(1) == "Сергиев Посад"
    assert world.towns.tile(1) in ((30, 41), (29, 40))
    names = [world.districts.title(world.tiles.district[at, at]) for at in (12, 48)]
    assert names == ["東山区", "Ж" * 30 + "…"] and len(world.districts) == 3


def test_without_place_names_addresses_boundaries_and_the_file_serve():
    sketch = built_up()
    assert imported(sketch).world.towns.title(1) == "Little Snoring"
    for x in range(12, 18):
        sketch.node((x, 12), addr__city="Praha")
    ward = sketch.way(*box((5, 5), (29, 55)))
    sketch.relation(
        ward, type="boundary", boundary="administrative", admin_level="10", name="Libeň"
    )
    world = imported(sketch).world
    assert (world.towns.title(1), world.districts.title(1)) == ("Praha", "Libeň")
    assert (world.tiles.district[15, 15], world.tiles.district[45, 15]) == (1, 0)


def test_a_stadium_stands_in_for_the_real_one():
    sketch = Sketch().grid()
    sketch.way(*box((22, 22), (28, 28)), leisure="stadium")
    world = imported(sketch).world
    assert [kind_at(world, (23 + x, 23 + y)) for x, y in np.ndindex(5, 5)].count("stadium") == 4


def test_the_town_goes_on_living_and_growing_after_a_save(tmp_path):
    world = imported(Sketch().grid((20, 30, 40)), difficulty="normal").world
    people, buildings = world.population, np.count_nonzero(world.tiles.cover == Cover.BUILDING)
    wait(world, 21)
    save(world, tmp_path / "city.ttdlike")
    twin = load(tmp_path / "city.ttdlike")
    for each in (world, twin):
        wait(each, 21)
        town_growth.spurt(each, 1)
    invariants.check(twin)
    assert twin.digest() == world.digest() and twin.ages.rolled.sum() > 20
    assert np.count_nonzero(twin.tiles.cover == Cover.BUILDING) > buildings
    assert people < twin.population < 1.3 * people
