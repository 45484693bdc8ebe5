import numpy as np
import pytest

from tests.support import do, flat_world, label_at, town_with_line, wait
from ttdlike.actors import town_growth
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.sim.lines.circuits import circuit_of
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import TOWN, owners_of


def grow(world, turns):
    for _ in range(turns):
        world.millis += 20_000
        town_growth.take_turn(world, 1)
        town_growth.draw_newcomers(world, 1)
    check(world)


@pytest.mark.long
def test_a_served_town_grows_faster_and_lays_streets_but_spares_its_lines():
    served, unserved = town_with_line(), flat_world(towns=1)
    people, streets = served.population, np.count_nonzero(served.tiles.road)
    circuits = [circuit_of(served, line).loop for line in (1, 2)]
    shapes = [served.tiles.road_at(hop.lane.tile).pieces for loop in circuits for hop in loop]
    for world in (served, unserved):
        wait(world, 400)
        grow(world, 150)
    assert served.population - people > 2 * (unserved.population - people) > 0
    assert np.count_nonzero(served.tiles.road) > streets + 20
    assert shapes == [
        served.tiles.road_at(hop.lane.tile).pieces for loop in circuits for hop in loop
    ]


def test_towns_grow_as_time_passes():
    world = town_with_line()
    people = world.population
    wait(world, 300)
    assert world.population > people


def test_a_town_repaves_when_a_better_type_arrives_but_keeps_wire_and_track():
    world = flat_world(towns=1, year=1974)
    x, y = world.towns.tile(1)
    do(world, BuildRoad((x + 1, y), (x + 2, y), "ELRD"))
    do(world, BuildRoad((x, y + 1), (x, y + 2), "TRAM"))
    grow(world, 35)
    assert label_at(world, (x, y)) == "ROAD"
    grow(world, 40)
    streets = np.argwhere(owners_of(world.tiles.road) == TOWN).tolist()
    labels = [label_at(world, tuple(tile)) for tile in streets]
    assert set(labels) == {"ASPH", "ELRD", "TRAM"}
    assert labels.count("ELRD") == labels.count("TRAM") == 2
    new = flat_world(towns=1, year=1975)
    assert label_at(new, new.towns.tile(1)) == "ASPH"
