from itertools import pairwise

import numpy as np
import pytest

from tests import plain_player
from tests.sim.citizens.test_passengers import ended, gave_up, one_trip_each, street, waiting
from tests.support import do, line, long_seeds, wait
from ttdlike.commands.company.set_fares import SetFares
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.content.prices import WILLING_PERCENT
from ttdlike.content.travel import Way
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.queries.travel.demand import failures_today, lately_let_down
from ttdlike.queries.travel.fare_forecast import forecast_fares
from ttdlike.queries.travel.journeys import journey_between
from ttdlike.sim.journeys.thrift import highest_level

ENDS = [(8, 9), (48, 9)]


def two_companies(own, rival, rival_stops=ENDS, own_stops=ENDS):
    world = street(people=150, over=400)
    do(world, BuildDepot((52, 10), "ELRD", company=2))
    line(world, own_stops, 4)
    line(world, rival_stops, 4, company=2)
    do(world, SetFares(own))
    do(world, SetFares(rival, company=2))
    world.citizens.due[1:] += 200
    return world


def forecast(world, *levels):
    *_, answer = forecast_fares(world, 1, *levels)
    return answer


def test_as_many_will_pay_each_level_as_the_table_says():
    levels = highest_level(street(), np.arange(20_000))
    assert levels.min() == 100
    for level, percent in WILLING_PERCENT.items():
        assert 100 * (levels >= level).mean() == pytest.approx(percent, abs=1.5)


def test_each_company_is_paid_its_share_of_a_journey_at_its_own_level():
    world = two_companies(50, 100, own_stops=[(8, 9), (26, 9)], rival_stops=[(26, 9), (48, 9)])
    assert journey_between(world, *ENDS).fare == 28 // 2 + 35
    one_trip_each(world, 1_000)
    assert world.lines.fares[1:].tolist() == [150 * 28 // 2, 150 * 35]


def test_those_who_find_the_fare_too_dear_give_up_and_are_mended_by_a_lower_one():
    world = street()
    line(world, ENDS, 4)
    do(world, SetFares(200))
    willing = (highest_level(world, np.arange(1, 41)) >= 200).sum()
    one_trip_each(world, 600)
    assert 10 < willing == ended(world, Way.TRANSIT) < 30
    assert gave_up(world) == {"too_dear": 40 - willing}
    assert world.lines.fares[1] == willing * 2 * 63
    assert failures_today(world, lately_let_down(world)).all()
    do(world, SetFares(100))
    assert not failures_today(world, lately_let_down(world)).any()


def test_those_in_a_queue_when_fares_go_up_are_not_made_to_pay_more_than_they_would():
    world = street(over=5)
    line(world, ENDS, 1)
    world.citizens.due[1:] += 40
    wait(world, 60)
    assert len(waiting(world)) == 40
    do(world, SetFares(400))
    one_trip_each(world, 500)
    assert ended(world, Way.TRANSIT) < 8 and list(gave_up(world)) == ["too_dear"]


def test_a_price_war_takes_riders_from_the_same_stops_as_the_forecast_says():
    shares = []
    for rival in (100, 75, 50):
        world = two_companies(100, rival)
        wait(world, 200)
        expected = forecast(world, 100)[0].rides / 1_000
        one_trip_each(world, 800)
        assert world.lines.passengers.sum() == 150
        shares.append(world.lines.passengers[1] / 150)
        assert shares[-1] == pytest.approx(expected, abs=0.15)
    assert shares[0] > 0.35 and shares[1] < 0.7 * shares[0] and shares[2] < 0.3 * shares[0]


def test_people_walk_further_to_a_cheaper_company_and_nobody_gives_up_while_there_is_one():
    carried = []
    for own in (100, 250):
        one_trip_each(world := two_companies(own, 100, [(10, 9), (46, 9)]), 1_000)
        carried.append(world.lines.passengers[1:].tolist())
    assert carried == [[150, 0], [0, 150]]


def test_a_game_with_several_fare_levels_goes_on_the_same_after_a_save(tmp_path):
    world = two_companies(100, 120)
    wait(world, 290)
    do(world, SetFares(160))
    save(world, tmp_path / "game")
    for each in (world, twin := load(tmp_path / "game")):
        wait(each, 100)
    assert twin.digest() == world.digest()


@long_seeds(1, 2, 3)
@pytest.mark.parametrize("responsive", [False, True])
def test_riders_fall_as_fares_rise_and_income_peaks_between_as_forecast(responsive, seed, tmp_path):
    world, levels = (
        plain_player.grid(2_000, seed, responsive=responsive),
        (0, 50, 100, 140, 200, 400),
    )
    wait(world, 300)
    save(world, tmp_path / "game")
    digest, expected = world.digest(), np.array(forecast(world, *levels))
    assert world.digest() == digest
    measured = []
    for level in levels:
        do(world := load(tmp_path / "game"), SetFares(level))
        # Those who were already on their way are let through first.
        wait(world, 120)
        before = np.array([world.lines.passengers.sum(), world.lines.fares.sum()])
        wait(world, 780)
        measured.append([world.lines.passengers.sum(), world.lines.fares.sum()] - before)
    riders, income = (measured := np.array(measured)).T
    assert all(more > fewer for more, fewer in pairwise(riders))
    assert levels[income.argmax()] == 140 and 1.03 < income.max() / income[2] < 1.25
    assert income[-1] < income[2] / 2
    found, foreseen = measured / measured[2], expected / expected[2]
    assert found[:-1] == pytest.approx(foreseen[:-1], abs=0.1, rel=0.12)
    # At the highest fare only a few dozen ride, and each counts four times in the income.
    assert found[-1] / (1, 4) == pytest.approx(foreseen[-1] / (1, 4), abs=0.04)
