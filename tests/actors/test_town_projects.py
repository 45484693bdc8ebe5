import re

import numpy as np
import pytest

from tests.plain_player import town
from tests.support import flat_world, road_types, town_with_line
from ttdlike.actors import town_projects
from ttdlike.sim.citizens.appeal import tiles_to_a_stop
from ttdlike.sim.roads import wayfinding
from ttdlike.world.building_years import years_built
from ttdlike.world.invariants import check
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate


def build(world, project):
    """Returns the new buildings."""
    first = len(world.buildings)
    changed = town_projects.build(world, 1, project)
    check(world)
    assert world.news[-1].tile in changed
    return np.arange(first, len(world.buildings))


def test_an_estate_is_lived_in_at_once_and_is_far_from_the_stops():
    world = town_with_line()
    people = world.population
    rows = build(world, "estate")
    newcomers = world.citizens.home[people + 1 :]
    assert people // 20 < len(newcomers) < people // 6 and np.isin(newcomers, rows).all()
    assert str(len(newcomers)) in world.news[-1].text
    assert (
        np.median(tiles_to_a_stop(world, world.buildings.place[rows])) > world.setup.scale.sure_walk
    )
    assert set(years_built(world, world.buildings.place[rows])) == {1960}


@pytest.mark.parametrize("project", ["works", "school"])
def test_new_works_and_schools_take_people_from_the_town(project):
    world = flat_world(towns=1)
    rows = build(world, project)
    assert np.isin(world.citizens.work, rows).sum() > 50


def test_every_project_in_the_hills_can_be_driven_to():
    world = generate(Setup(128, 3), Landscape(hills=3, towns=1), road_types())
    for project in ("estate", "works", "school", "estate"):
        rows = build(world, project)
        places = world.buildings.place[rows]
        trips = wayfinding.trips_to(places, np.arange(len(places)))
        centre = np.full(len(places), world.buildings.place[1])
        assert wayfinding.routes(world, centre, trips).start.all()


def test_a_town_with_no_open_land_builds_nothing():
    world = flat_world(towns=1)
    world.tiles.height[:-1, :-1][world.tiles.zone == 0] = 0
    assert not any(town_projects.build(world, 1, each) for each in ("estate", "works", "stadium"))
    assert not world.news


@pytest.mark.parametrize(
    ("difficulty", "population", "expected"),
    [
        ("normal", 2_000, ["estate", "works", "estate", "school"]),
        ("normal", 4_000, ["stadium", "estate", "works", "estate", "school"]),
        ("normal", 600, []),
        ("", 3_000, []),
    ],
)
def test_projects_come_in_turn_to_large_towns_in_games_with_a_difficulty(
    difficulty, population, expected
):
    world = town(population, 1, difficulty=difficulty)
    while world.second < 4 * town_projects.ROUND_SECONDS:
        world.millis += 20_000
        town_projects.take_turn(world, 20)
    assert [
        re.search("estate|works|stadium|school", news.text)[0] for news in world.news
    ] == expected
