"""Ratings, and the consent that they earn."""

import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, refused, town_with_line, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.history import History, Undo
from ttdlike.sim.economy.council import NEWCOMER, Concern, opinions, rating
from ttdlike.sim.economy.performance import last_day, performance_of
from ttdlike.world import tallying
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.state.tallies import Tally


def town(difficulty="normal", sandbox=False):
    world = flat_world(towns=1, sandbox=sandbox)
    world.setup = replace(world.setup, difficulty=difficulty)
    return world


def high_street(world):
    x, y = world.towns.tile(1)
    return (x + 1, y), (x + 2, y)


def points(world, company=1):
    return {concern: each.points for concern, each in opinions(world, 1, company).items()}


def carry(world, percent):
    """Have the company carry this share of last month's trips, with a fair wait."""
    tallying.count(world, 1, 0, Tally.TRIPS, 100, percent)
    tallying.count(world, 1, 1, Tally.BOARDED, percent, 60 * percent)
    world.millis += 1000 * MONTH_SECONDS


def test_in_a_city_the_number_of_riders_counts_where_their_share_would_not():
    for trips, for_numbers in ((500, 0), (4_000, 14)):
        tallying.count(world := town(), 1, 0, Tally.TRIPS, trips, trips // 10)
        tallying.count(world, 1, 1, Tally.BOARDED, trips // 10)
        world.millis += 1000 * MONTH_SECONDS
        assert (points(world)[Concern.RIDERS], points(world)[Concern.CROWDS]) == (6, for_numbers)


def demolition(world, number):
    tile = world.tile_at(world.buildings.place.item(number))
    return c.Demolish(tile, tile)


def test_the_tallies_agree_with_the_trips_and_boardings_counted_elsewhere():
    wait(world := town_with_line(), 3 * MONTH_SECONDS - 0.2)
    ours = performance_of(world, range(3), town=1, company=1)
    assert ours.trips == world.ages.ended.sum() > 300
    assert ours.boarded == world.stops.boarded.sum() > 50
    assert 10 < ours.kmh < 30 and 10 < ours.wait_seconds < 90 and ours.fumes > 0
    assert performance_of(world, range(3), company=2)[5:] == (0, None, None, 0, 0)


def test_a_council_credits_riders_to_their_company_and_blames_it_for_its_fumes():
    world = town_with_line()
    assert rating(world, 1, 1) == NEWCOMER
    wait(world, 6 * MONTH_SECONDS)
    ours, theirs = points(world), points(world, company=2)
    assert ours[Concern.RIDERS] > 5 and ours[Concern.FUMES] < 0 and ours[Concern.NOISE] < 0
    assert theirs[Concern.RIDERS] == theirs[Concern.FUMES] == 0
    assert theirs[Concern.GIVING_UP] == ours[Concern.GIVING_UP] < 0
    assert rating(world, 1, 1) == NEWCOMER + sum(ours.values())


def test_a_rating_forgets_what_is_more_than_a_day_old():
    carry(world := town(), 40)
    assert rating(world, 1, 1) == 74
    world.millis += 39_000 * MONTH_SECONDS
    assert (last_day(world), rating(world, 1, 1)) == (range(40), 74)
    world.millis += 1000 * MONTH_SECONDS
    assert rating(world, 1, 1) == NEWCOMER


def test_street_space_takes_consent_and_closing_a_street_takes_more():
    world = town()
    lane = c.SetAccess(*high_street(world), "bus_lane", widen=True)
    closure = c.SetAccess(*high_street(world), "transit_only")
    assert "rates you 50, and consents to a bus lane only from 55" in refused(world, lane).reason
    carry(world, 10)
    do(world, lane)
    assert "rates you 56, and consents to closing a street" in refused(world, closure).reason
    carry(world, 40)
    do(world, closure)
    world.millis += 40_000 * MONTH_SECONDS
    do(world, c.SetAccess(*high_street(world), "all"))


@pytest.mark.parametrize("rules", [{"difficulty": ""}, {"sandbox": True}])
def test_a_sandbox_and_a_game_without_a_difficulty_need_no_consent(rules):
    world = town(**rules)
    do(world, c.SetAccess(*high_street(world), "transit_only"))
    for number in range(1, 7):
        do(world, demolition(world, number))


def test_a_road_in_the_country_needs_no_consent():
    do(world := town(), c.BuildRoad((1, 1), (6, 1), "ROAD"))
    do(world, c.SetAccess((2, 1), (5, 1), "transit_only"))


def test_demolishing_one_building_at_a_time_still_counts_as_a_large_demolition():
    world = town()
    for number in (1, 2, 3):
        do(world, demolition(world, number))
    assert points(world)[Concern.DEMOLITION] == -6
    assert "more than 3 buildings in a year" in refused(world, demolition(world, 4)).reason
    world.millis += 12_000 * MONTH_SECONDS
    do(world, demolition(world, 4))


def test_a_demolition_that_is_undone_is_forgiven():
    history = History(world := town())
    history.execute(demolition(world, 1))
    assert rating(world, 1, 1) == NEWCOMER - 2
    world.millis += 1000 * MONTH_SECONDS
    history.execute(Undo())
    assert rating(world, 1, 1) == NEWCOMER
