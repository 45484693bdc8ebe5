import numpy as np
import pytest

from tests.support import do, flat_world, wait
from ttdlike.actors import town_projects
from ttdlike.app.games import open_game
from ttdlike.commands.land.demolish import Demolish
from ttdlike.persist.save import save
from ttdlike.sim.citizens import matches, routine
from ttdlike.sim.economy import news
from ttdlike.world.clock import DAY, MONTH_SECONDS, time_at
from ttdlike.world.invariants import check
from ttdlike.world.state.people import Activity


@pytest.fixture
def world():
    world = flat_world(towns=1, population=1_500)
    assert matches.next_match(world, 1) is None
    town_projects.build(world, 1, "stadium")
    return world


def test_there_is_a_match_each_day_while_the_stadium_is_whole(world):
    first = matches.next_match(world, 1)
    world.millis = first.ends * 1000
    assert (first.kick_off // DAY, matches.next_match(world, 1).kick_off // DAY) == (0, 1)
    assert not town_projects.build(world, 1, "stadium")
    do(world, Demolish(first.tile, first.tile))
    assert matches.next_match(world, 1) is None


def test_the_news_gives_the_time_and_the_place(world):
    match, told = matches.next_match(world, 1), []
    for second in range(MONTH_SECONDS, DAY, MONTH_SECONDS):
        world.millis = second * 1000
        told += [(second, each) for each in news.of_the_month(world) if "Match" in each.text]
    assert [(match.kick_off - second) // MONTH_SECONDS for second, _ in told] == [12, 4]
    hour, _ = time_at(world, match.kick_off)
    assert all(each.tile == match.tile and f"{hour}:00" in each.text for _, each in told)


def test_the_crowd_comes_for_the_match_and_leaves_after_it(world, tmp_path):
    match, citizens = matches.next_match(world, 1), world.citizens

    def inside():
        indoors = citizens.activity == Activity.INDOORS
        return (indoors & (citizens.place == world.place_of(match.tile))).sum()

    world.millis = (match.kick_off - 280) * 1000
    routine.settle(world, np.arange(1, len(citizens)))
    wait(world, 30)
    assert not inside()
    wait(world, 60)
    save(world, tmp_path / "game")
    reopened = open_game(tmp_path / "game").world
    for each in (world, reopened):
        wait(each, match.ends - 1 - each.second)
    assert reopened.digest() == world.digest()
    assert 50 < 0.9 * matches.expected_crowd(world, 1) < inside()
    wait(world, 35)
    assert not inside()
    check(world)
