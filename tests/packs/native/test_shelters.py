"""A pack's shelters: choosing them, what they do, and what is left when the pack goes."""

import numpy as np
import pytest

from tests.packs.native.authoring import colours_at, game_with, sheet, write_pack
from tests.support import do, refused, road, town_with_line, wait
from ttdlike.app.games import open_game
from ttdlike.app.refit import refit
from ttdlike.commands.history import History, Undo
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildStation
from ttdlike.commands.transit.shelters import SetShelter
from ttdlike.content import prices
from ttdlike.content.shelters import SEATED_PATIENCE_SECONDS
from ttdlike.errors import GameError
from ttdlike.packs.library import Library
from ttdlike.persist.save import save
from ttdlike.sim.citizens.passengers import PATIENCE_SECONDS
from ttdlike.world.state.people import Activity

SHELTERS = """
[[shelter]]
key = "brick"
name = "Brick shelter"
year = 1930
last_year = 1975
capacity = 2
price = 200

[[shelter]]
key = "hall"
year = 1970
drive_in = true
"""
AT = 10, 10


@pytest.fixture
def pack(tmp_path):
    art = sheet("shelter", "brick", "magenta"), sheet("shelter", "hall", "cyan", 34)
    return write_pack(tmp_path / "pack", SHELTERS, *art)


def street(pack, **setup):
    world, library, _ = game_with(pack, **setup)
    road(world, (4, 10), (30, 10))
    return world, library


def test_a_stop_has_the_shelter_that_was_paid_for_until_it_is_changed(pack):
    world, library = street(pack, year=1972)
    assert do(world, BuildStop(AT, shelter="Brick shelter")).cost == prices.STOP + 200
    do(world, BuildStop((20, 10)))
    do(world, BuildStation((28, 11), "ELRD", shelter="hall"))
    seen = [colours_at(world, library, tile) for tile in (AT, (20, 10), (28, 11))]
    assert seen == [{"magenta"}, set(), {"cyan"}]
    history, money = History(world), world.companies.money[1]
    assert history.execute(SetShelter(2, "brick")).cost == 200
    assert colours_at(world, library, (20, 10)) == {"magenta"}
    history.execute(Undo())
    assert (world.stops.shelter[2], world.companies.money[1]) == (0, money)


@pytest.mark.parametrize(
    ("year", "command", "on_sale"),
    [
        (1960, BuildStop(AT, shelter="hall"), "standard, brick"),
        (1976, BuildStop(AT, shelter="brick"), "standard, hall"),
        (1972, BuildStop(AT, goods=True, shelter="brick"), "standard"),
        (1972, BuildStation((10, 11), "ELRD", shelter="brick"), "standard, hall"),
    ],
)
def test_a_shelter_is_sold_only_in_its_years_and_for_its_sort_of_stop(pack, year, command, on_sale):
    world, _ = street(pack, year=year)
    assert refused(world, command).reason.endswith(f"There are: {on_sale}.")


def test_those_who_get_a_seat_wait_longer(pack):
    world = town_with_line()
    refit(world, Library.of([pack]))
    for stop in range(1, len(world.stops)):
        do(world, SetShelter(stop, "brick"))
    wait(world, 90)
    citizens = world.citizens
    ids = np.flatnonzero(citizens.activity == Activity.WAITING)
    extra = citizens.due[ids] - citizens.since[ids] - PATIENCE_SECONDS
    assert set(extra) == {0, SEATED_PATIENCE_SECONDS}
    assert np.bincount(citizens.stop[ids[extra > 0]]).max() <= 2


def test_a_stop_keeps_its_shelter_through_a_save_and_without_its_pack(pack, tmp_path):
    world, _ = street(pack)
    do(world, BuildStop(AT, shelter="brick"))
    save(world, path := tmp_path / "map.ttdlike")
    away = pack.rename(tmp_path / "away")
    without, library, _ = open_game(path)
    assert (without.digest(), colours_at(without, library, AT)) == (world.digest(), set())
    refit(without, Library())
    assert refused(without, BuildStop((20, 10), shelter="brick"))
    refit(without, library := Library.of([away]))
    assert (without.digest(), colours_at(without, library, AT)) == (world.digest(), {"magenta"})

    world.stops.shelter[1] = 3
    save(world, path)
    with pytest.raises(GameError, match=r"stops\.shelter is out of range"):
        open_game(path)
