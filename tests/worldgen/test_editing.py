import numpy as np
import pytest
from PIL import Image

from tests.support import do, flat_world, refused, road
from ttdlike.cli.main import main
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.land.shape_land import LevelLand
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.lines import CreateLine
from ttdlike.content.scenarios import Goal
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import TOWN, Cover
from ttdlike.worldgen.editing import FoundTown, GrowTown, PlantTrees, SetScenario


def test_founding_growing_planting_and_flooding():
    world = flat_world()
    assert do(world, FoundTown((30, 30), 500)).created == 1
    assert 300 < (founded := world.population) < 900
    assert "too near" in refused(world, FoundTown((42, 40))).reason
    for _ in range(3):
        do(world, GrowTown((30, 30)))
    assert world.population > founded + 50
    do(world, PlantTrees((0, 0), (5, 5), conifers=True))
    do(world, LevelLand((3, 3), (8, 8), level=0))
    assert world.tiles.cover[0, 0] == Cover.TREES and world.tiles.is_water((4, 4))
    check(world)


def test_a_scenario_ends_the_editing_and_sets_the_rules():
    world = flat_world()
    road(world, (4, 4), (9, 4), type="ROAD")
    do(world, SetScenario("Mine", (Goal("passengers", 5),), 3, money=777, kinds=("tram",)))
    assert (world.companies.money[1], world.tiles.road_at((5, 4)).owner) == (777, TOWN)
    assert "sandbox" in refused(world, PlantTrees((0, 0), (1, 1))).reason
    assert "rules" in refused(world, SetRules(power=True)).reason
    stops = tuple(do(world, BuildStop((x, 4))).created for x in (5, 8))
    assert "wants no bus" in refused(world, CreateLine(stops, "bus", 0)).reason


def test_the_whole_map_is_exported_with_all_four_corners(tmp_path):
    main(f"new -o {tmp_path}/map --size 64 --towns 0 --flat".split())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ttdlike.render.photograph.WIDEST_EXPORT", 1024)
        main(f"screenshot {tmp_path}/map -o {tmp_path}/map.png --whole".split())
    land = np.asarray(Image.open(tmp_path / "map.png"))[..., 1] > 70
    assert land.shape[1] == 1024
    assert land.sum() == pytest.approx(1024 * 512 / 2, rel=0.01)
