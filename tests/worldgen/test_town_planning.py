import numpy as np

from tests.support import do, flat_world, refused, road, wait
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import building_kind
from ttdlike.worldgen.editing import FoundTown
from ttdlike.worldgen.town_planning import AddQuarter, PutBuildings


def two_quarters():
    world = flat_world()
    road(world, (14, 30), (48, 30), type="ROAD")
    do(world, FoundTown((16, 30), 600))
    do(world, AddQuarter((46, 30), 600))
    return world


def x_of(world, buildings):
    return world.buildings.place[buildings[buildings != 0]] // world.size


def test_a_quarter_is_part_of_its_town_and_people_cross_to_work():
    world = two_quarters()
    assert len(world.towns) == 2 and world.towns.tile(1) == (16, 30)
    working = world.citizens.work != 0
    homes, jobs = (
        x_of(world, each[working]) for each in (world.citizens.home, world.citizens.work)
    )
    assert 0.2 < np.mean(homes > 31) < 0.8 and np.mean((homes > 31) != (jobs > 31)) > 0.15
    check(world)


def test_rebuilding_a_quarter_as_works_moves_its_people_out_even_in_the_rush():
    wait(world := two_quarters(), 20)
    do(world, PutBuildings((32, 10), (63, 50), ("works",)))
    assert (x_of(world, world.citizens.home) < 32).all()
    wait(world, 20)
    check(world)


def test_only_the_named_kinds_are_replaced():
    world = two_quarters()
    before = building_kind(world.tiles.detail)
    changed = do(world, PutBuildings((0, 0), (63, 63), ("tower",), ("house",))).tiles
    assert {before[tile] for tile in changed} == {BUILDING_INDEX["house"]}
    assert {building_kind(world.tiles.detail[tile]) for tile in changed} == {
        BUILDING_INDEX["tower"]
    }


def test_what_cannot_be_planned_is_refused():
    assert "Found a town" in refused(flat_world(), AddQuarter((9, 9))).reason
    world = two_quarters()
    assert "one of" in refused(world, PutBuildings((0, 0), (63, 63), ("castle",))).reason
    assert "no plot" in refused(world, PutBuildings((0, 0), (2, 2), ("house",))).reason
