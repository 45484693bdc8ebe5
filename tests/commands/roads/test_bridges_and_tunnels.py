import numpy as np
import pytest

from tests.support import (
    crossings,
    do,
    flat_world,
    label_at,
    overlapping,
    poses,
    raise_hill,
    refused,
    road,
    wait,
)  # fmt: skip
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.land.shape_land import LevelLand, LowerLand, RaiseLand
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge, BuildTunnel
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.world.invariants import check
from ttdlike.world.spans import Spans


@pytest.fixture
def world():
    world = crossings()
    yield world
    check(world)


def test_a_span_keeps_its_road_in_its_two_ends(world):
    labels = [label_at(world, (x, 9)) for x in (26, 27, 28, 29)]
    assert labels == ["ELRD", None, None, "ELRD"]
    assert world.tiles.surface((9, 9)) == (1, 2, 2, 1), "a ramp from level land"
    assert world.tiles.surface((26, 9)) == (1, 1, 1, 1), "a level head on a bank"
    assert world.tiles.surface((16, 9)) == (1, 1, 1, 1), "a cutting"


def test_roads_on_different_levels_do_not_meet(world):
    heights = {10: set(), 19: set()}
    for _ in range(400):
        wait(world, 0.51)
        found = poses(world)
        assert not overlapping(world)
        for (x, y, z), line in zip(found.position, world.vehicles.line[found.ids], strict=True):
            if abs(y - 190) < 4 and abs(x % 20 - 10) < 4 and x // 20 in heights:
                heights[x // 20].add((int(line), round(z)))
    assert heights == {10: {(1, 8), (2, 4)}, 19: {(1, 4), (3, 12)}}
    assert {hop.stop for hop in circuit_of(world, 1).loop} == {0, 1, 2}


@pytest.mark.parametrize("end", [(12, 9), (16, 9)])
def test_converting_one_end_converts_the_whole_span(world, end):
    length = 4 if end == (12, 9) else 7
    assert do(world, ConvertRoad(end, end, "ROAD")).cost == 80 * length
    assert circuit_of(world, 1).lack == "wire"
    assert isinstance(circuit_of(world, 2), Circuit) and isinstance(circuit_of(world, 3), Circuit)
    assert do(world, WireLine(1)).cost == 140 * length
    assert isinstance(circuit_of(world, 1), Circuit)


def test_a_one_way_bridge_is_crossed_one_way(world):
    road(world, (25, 9), (30, 9), one_way=True)
    assert "from Stop 2 to Stop 1" in circuit_of(world, 1).text


@pytest.mark.parametrize(
    "command", [Demolish((9, 9), (9, 9)), RemoveRoad((12, 9), (13, 9)), RemoveRoad((9, 9), (11, 9))]
)
@pytest.mark.parametrize("moment", [18, 21, 24])
def test_removing_a_bridge_under_traffic_spares_the_road_below(world, command, moment):
    wait(world, moment)
    assert do(world, command).side_effects == ["Removes the bridge"]
    assert (10, 9) not in world.cached(Spans).over
    for _ in range(40):
        x, _, z = poses(world).position.T
        assert (z[x < 300] == 4).all()
        assert np.isfinite(poses(world).poles().tips).all()
        wait(world, 1)
    assert isinstance(circuit_of(world, 2), Circuit)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (BuildBridge((40, 5), (41, 5), "ROAD"), "3 to 256"),
        (BuildBridge((11, 7), (11, 12), "ROAD"), "Another bridge"),
        (BuildBridge((4, 10), (7, 10), "ROAD"), "over a building"),
        (BuildBridge((14, 5), (24, 5), "ROAD"), "too high"),
        (BuildBridge((10, 5), (10, 7), "ROAD"), "road here is in the way"),
        (BuildBridge((27, 20), (27, 24), "ROAD"), "water"),
        (BuildBridge((5, 10), (5, 13), "ROAD"), "depot here is in the way"),
        (BuildTunnel((40, 5), "ROAD"), "plain slope"),
        (BuildTunnel((20, 2), "ROAD"), "Another tunnel"),
        (BuildTunnel((29, 20), "ROAD"), "does not come down"),
        (BuildRoad((9, 8), (9, 9), "ROAD"), "bridge is in the way"),
        (BuildRoad((11, 9), (12, 9), "ROAD"), "bridge is in the way"),
        (BuildStop((16, 9)), "cannot be on a tunnel"),
        (BuildDepot((27, 9), "ROAD"), "under a bridge"),
        (RaiseLand((28, 9)), "bridge above"),
        (RaiseLand((13, 9)), "rests on this land"),
        (RaiseLand((7, 9)), "move the road"),
        (LowerLand((28, 30)), "no further"),
        (RaiseLand((65, 3)), "off the map"),
    ],
)
def test_refusals(world, command, cause):
    assert cause in refused(world, command).reason


def test_a_bridge_may_pass_over_a_roadside_stop_but_not_a_drive_in_one():
    road(world := flat_world(), (4, 9), (14, 9))
    do(world, BuildStop((6, 9)))
    do(world, BuildStation((11, 10), "ELRD"))
    do(world, BuildBridge((6, 7), (6, 11), "ROAD"))
    assert "over a building" in refused(world, BuildBridge((11, 7), (11, 12), "ROAD")).reason


def test_lowering_may_not_break_into_a_tunnel():
    world = flat_world()
    raise_hill(world, (10, 20), (5, 15))
    do(world, BuildTunnel((9, 9), "ROAD"))
    assert "tunnel below" in refused(world, LowerLand((15, 9))).reason


def test_raising_a_corner_drags_its_neighbours_along_and_lowering_makes_water():
    world = flat_world()
    costs = [do(world, RaiseLand((10, 10))).cost for _ in range(3)]
    assert costs == [60, 5 * 60, 13 * 60]
    assert world.tiles.height[7:14, 10].tolist() == [1, 2, 3, 4, 3, 2, 1]
    do(world, LevelLand((5, 5), (15, 15)))
    assert (world.tiles.height == 1).all()
    do(world, LowerLand((10, 10)))
    do(world, LevelLand((10, 10), (11, 11)))
    assert world.tiles.is_water((10, 10))
    assert do(world, RaiseLand((10, 10))).cost == 600
    check(world)


def test_land_may_be_dug_from_under_a_road_that_a_foundation_can_hold():
    world = flat_world()
    raise_hill(world, (5, 20), (5, 20))
    road(world, (8, 9), (14, 9))
    do(world, LowerLand((11, 10)))
    assert world.tiles.surface((11, 9)) == (2, 2, 2, 2) != world.tiles.corners((11, 9))
    assert "move the road" in refused(world, LowerLand((11, 9))).reason


@pytest.mark.parametrize(("middle", "ends"), [((28, 9), [(26, 9), (29, 9)]), ((20, 9), [(16, 9)])])
def test_converting_the_middle_of_a_bridge_or_tunnel_converts_all_of_it(middle, ends):
    world = crossings()
    whole = ConvertRoad(ends[0], ends[0], "ELTR").plan(world)
    assert do(world, ConvertRoad(middle, middle, "ELTR")).cost == whole.cost > 0
    assert {label_at(world, end) for end in ends} == {"ELTR"}


def test_converting_the_road_under_a_bridge_spares_the_bridge_and_says_so():
    world = crossings()
    plan = do(world, ConvertRoad((10, 8), (10, 10), "AVEW"))
    assert (label_at(world, (10, 9)), label_at(world, (9, 9))) == ("AVEW", "ELRD")
    assert plan.side_effects[0].startswith("To convert the bridge, choose one of its ends")


@pytest.mark.parametrize("command", [RemoveRoad, Demolish])
@pytest.mark.parametrize(("middle", "noun"), [((28, 9), "bridge"), ((20, 9), "tunnel")])
def test_removing_the_middle_of_a_bridge_or_tunnel_is_refused_with_advice(command, middle, noun):
    assert (
        f"the {noun}, choose one of its ends"
        in refused(crossings(), command(middle, middle)).reason
    )
