"""Adding wire or track never lowers a road's speed limit, grip or lanes."""

import pytest

from tests.support import do, flat_world, label_at, road, shuttle, wait
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.transit.lines import CreateLine
from ttdlike.commands.transit.wiring import ElectrifyLine, WireLine
from ttdlike.persist.load import load
from ttdlike.persist.save import save


def type_at(world, tile):
    return world.road_types[world.tiles.road_at(tile).type]


def qualities(road_type):
    return road_type.speed_limit // 2, road_type.tractive_effort, road_type.lanes


@pytest.mark.parametrize("command", [WireLine(2), ElectrifyLine(1)])
def test_wiring_a_line_on_smooth_asphalt_keeps_its_limit_and_grip(tmp_path, command):
    world = shuttle(1, "bus", "ASPH")
    do(world, CreateLine((1, 2)))
    do(world, command)
    save(world, tmp_path / "game")
    wait(world := load(tmp_path / "game"), 60)
    wired = type_at(world, (14, 9))
    assert (wired.name, qualities(wired)) == ("Smooth asphalt with trolley wires", (70, 144, 1))
    assert (wired.cost_factor, wired.upkeep_factor) == (17, 24)
    assert world.lines.stops_served[2] > 0


@pytest.mark.parametrize("surface", ["ROAD", "ASPH", "AVEN"])
@pytest.mark.parametrize("added", [["ELRD"], ["TRAM"], ["ELRD", "ELTR"], ["TRAM", "ELTR"]])
def test_building_wire_or_track_along_a_road_keeps_its_qualities(surface, added):
    world = flat_world()
    for label in (surface, *added):
        road(world, (4, 9), (14, 9), type=label)
        assert world.tiles.road_at((9, 9)).type in world.road_types.powering(label)
    assert qualities(type_at(world, (9, 9))) == qualities(world.road_types.named(surface))
    assert do(world, BuildRoad((4, 9), (14, 9), added[-1])).cost == 0


@pytest.mark.parametrize(
    ("surface", "wired"), [("DIRT", "ELRD"), ("ROAD", "ELRD"), ("AVEN", "AVEW")]
)
def test_no_type_is_made_where_a_listed_one_will_do(surface, wired):
    world = flat_world()
    for label in (surface, "ELRD"):
        road(world, (4, 9), (14, 9), type=label)
    assert label_at(world, (9, 9)) == wired


@pytest.mark.parametrize(
    "command", [ConvertRoad((8, 9), (10, 9), "ELRD"), BuildRoad((9, 5), (9, 12), "ELRD")]
)
def test_a_conversion_or_a_crossing_gives_the_type_asked_for_with_a_warning(command):
    world = flat_world()
    road(world, (4, 9), (14, 9), type="ASPH")
    assert do(world, command).side_effects == ["Lowers a speed limit to 60 km/h"]
    assert label_at(world, (9, 9)) == "ELRD"
