"""A pack's buildings in new towns, in growing ones, and in those that it is added to."""

import numpy as np
import pytest

from tests.packs.native.authoring import colours_at, game_with, sheet, write_pack
from tests.support import do, flat_world
from ttdlike.actors import town_growth
from ttdlike.app.games import open_game
from ttdlike.app.refit import refit
from ttdlike.commands.land.demolish import Demolish
from ttdlike.content.buildings import BUILDING_INDEX, Purpose
from ttdlike.errors import GameError
from ttdlike.packs.library import Library
from ttdlike.persist.save import save
from ttdlike.sim.citizens.destinations import Destinations, occupants, vacancies
from ttdlike.world.building_years import years_built
from ttdlike.world.invariants import check
from ttdlike.worldgen.town_planning import PutBuildings

VILLA = '[[building]]\nkey = "villa"\nlike = "house"\nname = "Villa"\ndemolition_cost = 77\n'


@pytest.fixture
def villas(tmp_path):
    art = sheet("building", "villa", "magenta")
    return lambda more: write_pack(tmp_path / "pack", VILLA + more, art)


def designed(world):
    return np.flatnonzero(world.buildings.design * (world.buildings.town != 0))


def first_tile(world):
    return world.tile_at(world.buildings.place.item(designed(world)[0]))


def test_it_takes_its_share_of_its_kinds_plots_and_has_its_own_room(villas):
    world, library, _ = game_with(villas("homes = 30\nshare = 50"), towns=1, sandbox=True)
    houses = np.flatnonzero(world.cached(Destinations).kind == BUILDING_INDEX["house"])
    assert set(designed(world)) < set(houses)
    assert 0.25 < len(designed(world)) / len(houses) < 0.75
    assert 8 < occupants(world, Purpose.HOME)[designed(world)].max() <= 30
    tile = first_tile(world)
    assert colours_at(world, library, tile) == {"magenta"}
    plan = Demolish(tile, tile).plan(world)
    assert (plan.cost, plan.side_effects) == (77, ["Demolishes: villa"])


def test_it_is_built_only_in_its_years_and_zones(villas):
    more = "year = 1940\nlast_year = 1955\nzones = [2, 2]\nshare = 100"
    world = game_with(villas(more), towns=1).world
    places = world.buildings.place[designed(world)]
    assert set(years_built(world, places)) <= set(range(1940, 1956))
    assert set(world.tiles.zone.ravel()[places]) == {2}


def test_a_town_builds_it_once_its_year_has_come(villas):
    world = game_with(villas("year = 1962\nshare = 100"), towns=1, year=1960).world
    for year, expected in ((1961, False), (1962, True)):
        world.millis = (year - 1960) * 720_000
        for _ in range(3):
            town_growth.spurt(world, 1)
        assert bool(len(designed(world))) == expected
    check(world)


def test_a_running_game_takes_it_up_where_there_is_room_for_those_who_live_there(villas):
    world = flat_world(towns=1, population=600)
    refit(world, Library.of([villas("homes = 7\nshare = 100")]))
    houses = np.flatnonzero(world.cached(Destinations).kind == BUILDING_INDEX["house"])
    assert 0 < len(designed(world)) < len(houses)
    assert vacancies(world, Purpose.HOME)[1:].min() == 0


def test_the_editor_puts_it_up_and_it_stays_without_its_pack(villas, tmp_path):
    world = game_with(villas("homes = 30\nshare = 0"), towns=1, sandbox=True).world
    assert not len(designed(world))
    do(world, PutBuildings((0, 0), (63, 63), ("villa",), replacing=("house",)))
    count = len(designed(world))
    assert count == (world.cached(Destinations).kind == BUILDING_INDEX["house"]).sum() > 0
    save(world, path := tmp_path / "map.ttdlike")
    assert open_game(path).world.digest() == world.digest()

    refit(world, Library())
    assert world.cached(Destinations).room[Purpose.HOME][designed(world)].tolist() == [30] * count
    assert colours_at(world, Library(), first_tile(world)) == set()
    world.buildings.design[1] = 2
    save(world, path)
    with pytest.raises(GameError, match=r"buildings\.design is out of range"):
        open_game(path)
