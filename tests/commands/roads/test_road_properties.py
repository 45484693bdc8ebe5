"""Road-type properties and flags that no other test shows at work."""

from pathlib import Path

import pytest

from tests.support import (
    do,
    edited_types,
    flat_world,
    label_at,
    line,
    refused,
    road,
    shuttle,
    wait,
)  # fmt: skip
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.commands.transit.lines import CreateLine, ReplaceVehicles
from ttdlike.packs.library import Library
from ttdlike.render.overview import overview
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.world.availability import buildable_types
from ttdlike.world.events import News
from ttdlike.world.invariants import check

EXAMPLE = Path(__file__).parents[4] / "shared/newgrf/packs/sortd_example.grf"
YEAR_1970, NEVER = 719_527, 4_000_000


def on_offer(year, **changes):
    world = flat_world(sandbox=False, year=year, types=edited_types(**changes))
    return [world.road_types[index].label for index in buildable_types(world)]


def test_an_alternate_label_redirects_unless_a_type_owns_it():
    world = flat_world(types=edited_types(DIRT={"alternate_labels": ("MUDD", "ROAD")}))
    road(world, (1, 1), (2, 1), type="MUDD")
    road(world, (1, 3), (2, 3), type="ROAD")
    assert (label_at(world, (1, 1)), label_at(world, (1, 3))) == ("DIRT", "ROAD")


def test_a_type_that_vehicles_only_roll_on_gives_no_power_but_must_be_kept():
    world = flat_world(types=edited_types(ELRD={"compatible": ("ROAD",)}))
    road(world, (4, 9), (20, 9), type="ROAD")
    do(world, BuildDepot((6, 10), "ELRD"))
    line(world, [(8, 9), (18, 9)])
    assert circuit_of(world, 1).lack == "wire"
    assert "No trolleybus" in refused(world, BuildRoad((12, 5), (12, 12), "HWAY", True)).reason


@pytest.mark.parametrize(
    ("model", "on_highway"), [("lorry_classic", False), ("lorry_modern", True)]
)
def test_a_vehicle_below_the_minimum_speed_avoids_the_road_while_it_can(model, on_highway):
    def takes_highway():
        return any(hop.lane.tile == (15, 9) for hop in circuit_of(world, 1).loop)

    world = flat_world()
    road(world, (4, 9), (8, 9), (8, 14), (22, 14), (22, 9), (26, 9), type="ROAD")
    road(world, (8, 9), (22, 9), type="HWAY", one_way=True)
    bays = [do(world, BuildStation(at, "ROAD", goods=True)).created for at in ((3, 9), (27, 9))]
    do(world, BuildDepot((5, 10), "ROAD"))
    do(world, CreateLine(tuple(bays), "lorry", 1, model))
    assert takes_highway() == on_highway
    road(world, (20, 14), (10, 14), type="ROAD", one_way=True)
    assert takes_highway()


def test_upkeep_is_paid_monthly_by_the_owner():
    world = flat_world()
    road(world, (0, 1), (32, 1), type="ROAD")
    road(world, (0, 3), (32, 3), type="DIRT", company=2)
    do(world, ConvertRoad((0, 3), (32, 3), "ELRD"))
    before = world.companies.money.copy()
    wait(world, 120)
    assert (before - world.companies.money)[1:4].tolist() == [2 * 16, 2 * 22, 0]


def test_types_come_by_date_once_what_they_require_has_or_with_one_that_introduces_them():
    assert "HWYW" not in on_offer(1969) and "HWYW" in on_offer(1970)
    assert "HWYW" not in on_offer(1970, HWAY={"introduction_day": NEVER})
    assert "HWYW" in on_offer(1960, DIRT={"introduces": ("HWYW",)})
    late = {"introduction_day": YEAR_1970, "introduces": ("ASPH",)}
    assert "ASPH" not in on_offer(1969, DIRT=late) and "ASPH" in on_offer(1970, DIRT=late)
    early = flat_world(sandbox=False, year=1930)
    assert "not been invented" in refused(early, BuildRoad((1, 1), (3, 1), "AVEN")).reason


def test_the_dropdown_follows_the_sort_order():
    assert on_offer(1930) == ["DIRT", "COBL", "ROAD", "ELRD", "TRAM", "ELTR", "HWAY"]
    assert on_offer(1930, TRAM={"sort_order": 1})[0] == "TRAM"


def test_inventions_are_news_in_the_road_type_s_own_words():
    world = flat_world(year=1994, types=edited_types(ELRD={"news_text": "trackless tram"}))
    wait(world, 719)
    assert not world.events
    wait(world, 200)
    assert world.events.count(News("A new trackless tram is on sale: the Egret LF.")) == 1
    world = flat_world(year=1974)
    wait(world, 800)
    assert world.events.count(News("A new kind of road can be built: Smooth asphalt.")) == 1


def test_a_line_can_be_renewed_with_the_newest_model():
    world = shuttle(0)
    line(world, [(8, 9), (21, 9)], 2, model="trolley_classic")
    wait(world, 30)
    assert do(world, ReplaceVehicles(2)).cost == 2 * (6_500 - 4_250)
    wait(world, 50)
    models = world.vehicles.model[world.vehicles.on_road()]
    assert [world.models[model].key for model in models] == ["trolley_modern"] * 2
    assert "no newer" in refused(world, ReplaceVehicles(2)).reason
    check(world)


def test_the_minimap_paints_a_road_in_its_type_s_colour_or_its_owner_s():
    world = flat_world(types=edited_types(ROAD={"map_colour": 15}))
    road(world, (0, 32), (63, 32), type="ROAD")
    colours = [
        overview(world, (256, 128), theme).getpixel((128, 65)) for theme in ("roads", "owners")
    ]
    assert colours == [(252, 252, 252), (214, 48, 44)]


def test_drive_in_stations_serve_as_termini_except_on_types_that_forbid_them():
    world = flat_world()
    road(world, (4, 9), (20, 9))
    do(world, BuildDepot((6, 10), "ELRD"))
    assert "drive-in" in refused(world, BuildStation((3, 9), "ELTR")).reason
    for tile in ((3, 9), (21, 9)):
        do(world, BuildStation(tile, "ELRD"))
    line(world, [(3, 9), (21, 9)], 2)
    wait(world, 200)
    assert isinstance(circuit_of(world, 1), Circuit)
    assert world.lines.stops_served[1] >= 6
    assert "drive-in" in refused(world, ConvertRoad((3, 9), (3, 9), "ELTR")).reason


@pytest.mark.skipif(not EXAMPLE.exists(), reason="the example pack is not beside the project")
@pytest.mark.parametrize(
    ("built", "existing", "result"),
    [
        ("DIRT", "ROAD", "ROAD"),
        ("HWAY", "ROAD", "HWAY"),
        ("HWAY", "TRAM", None),
        ("TRAM", "HWAY", None),
    ],
)
def test_junctions_with_the_example_pack(built, existing, result):
    world = flat_world(types=Library.of([EXAMPLE]).road_types())
    road(world, (4, 9), (16, 9), type=existing, one_way=existing == "HWAY")
    command = BuildRoad((10, 5), (10, 13), built, built == "HWAY")
    if result:
        do(world, command)
        assert label_at(world, (10, 9)) == result
    else:
        assert "No tram" in refused(world, command).reason
