import numpy as np
import pytest

from tests.support import flat_world
from ttdlike.actors import town_growth
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.world.building_years import are_listed, new_detail, years_built
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.state.tiles import building_facing, building_kind


def years_and_zones(world):
    places = world.buildings.place[1:]
    return years_built(world, places), world.tiles.zone.ravel()[places]


@pytest.mark.parametrize("year", [1, 1900, 1935, 1960, 2020, 9999])
def test_nothing_is_newer_than_the_game(year):
    years, _ = years_and_zones(flat_world(towns=1, year=year))
    assert 1 <= years.min() <= years.max() <= year


def test_a_town_is_old_in_the_centre_and_new_at_the_edge():
    years, zones = years_and_zones(flat_world(towns=1, year=2020))
    assert np.median(years[zones == 4]) < 1945 < 1970 < np.median(years[zones == 1])
    assert set(np.searchsorted([1945, 1970, 1990, 2005], years, "right")) == set(range(5))


@pytest.mark.parametrize(("later", "built"), [(0, 1960), (37, 1997), (600, 2470)])
def test_a_new_building_keeps_its_kind_facing_and_year(later, built):
    world = flat_world()
    world.millis = later * 12 * MONTH_SECONDS * 1000
    world.tiles.detail[0, 5] = detail = new_detail(world, BUILDING_INDEX["stadium"], 3)
    assert (building_kind(detail), building_facing(detail)) == (BUILDING_INDEX["stadium"], 3)
    assert years_built(world, np.array([5])) == built


def test_a_town_rebuilds_over_the_decades_but_keeps_its_people_and_its_old_centre():
    world = flat_world(towns=1)
    places, (before, zones) = world.buildings.place[1:], years_and_zones(world)
    listed, homes = are_listed(world, places), world.citizens.home.copy()
    kinds, reported = building_kind(world.tiles.detail.ravel()[places]), set()
    while world.second < 40 * 12 * MONTH_SECONDS:
        world.millis += 20_000
        reported |= town_growth.renew(world)
    after = years_built(world, places)
    rebuilt = after != before
    assert 0.3 < rebuilt.mean() < 0.6
    assert reported == set(map(world.tile_at, places[rebuilt].tolist()))
    assert (after - before)[rebuilt].min() >= 35
    assert not rebuilt[listed].any() and (after[zones == 4] < 1945).mean() > 0.5
    assert (building_kind(world.tiles.detail.ravel()[places]) == kinds).all()
    assert (world.citizens.home == homes).all()
