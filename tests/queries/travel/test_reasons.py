"""Why trips are given up, where, and what mends them."""

import numpy as np
import pytest

from tests.support import do, line, two_quarters, wait
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.content.travel import Way
from ttdlike.queries import heat_maps
from ttdlike.queries.travel import demand, surveys
from ttdlike.queries.travel.journeys import hops_of, journey_between, journey_of, present_leg
from ttdlike.queries.travel.reasons import (
    Hotspot,
    Remedy,
    ranked_reasons,
    remedies_for,
    worst_spots,
)
from ttdlike.queries.travel.surveys import TripSurvey
from ttdlike.queries.travel.trends import latest_and_previous
from ttdlike.sim.citizens import trips
from ttdlike.sim.journeys.planner import Planner
from ttdlike.world.state.people import Activity, Failure

HOMES, WORK = (6, 9), (54, 9)


@pytest.fixture
def town():
    """Its homes are at one end of a long street and its work at the other. No line runs yet."""
    world = two_quarters(56, ["flats"] * 12, ["office"] * 12)
    do(world, BuildDepot((30, 10), "ROAD"))
    wait(world, 130)
    return world


def surveyed(world):
    world.cached(TripSurvey).trips()
    while surveys.are_busy(world):
        surveys.advance(world)
    return world.cached(TripSurvey).trips()


def worst(world):
    sample = surveyed(world)
    return worst_spots(world, sample, ranked_reasons(sample)[0][0], 1)[0]


def test_each_remedy_leads_to_the_next_until_every_trip_is_mended(town):
    lost, spot = len(demand.lately_let_down(town)), worst(town)
    assert ranked_reasons(surveyed(town)) == [(Failure.NO_STOP_NEAR_START, lost)] and lost > 20
    assert spot.tile[0] < 8 and remedies_for(town, 1, spot) == [Remedy("new_line")]

    line(town, [HOMES, (36, 9)], 1, "bus")
    spot = worst(town)
    assert spot.reason == Failure.NO_STOP_NEAR_GOAL and spot.tile[0] > 50
    assert remedies_for(town, 1, spot) == [Remedy("extend_line", 1), Remedy("new_line")]

    line(town, [(47, 9), WORK], 1, "bus")
    spot = worst(town)
    assert spot.reason == Failure.NO_CONNECTION
    assert remedies_for(town, 1, spot) == [Remedy("link_stops", stops=(1, 4))]

    line(town, [HOMES, WORK], 1, "bus")
    assert not ranked_reasons(surveyed(town)) and surveyed(town).count(Failure.NONE) == lost
    assert not heat_maps.unserved(town, np.s_[0:64, 0:64]).any()


def test_a_long_wait_is_not_mended_by_having_a_journey_and_blames_the_rarest_line(town):
    line(town, [HOMES, WORK], 4, "bus")
    line(town, [HOMES, (50, 9)], 1, "bus")
    waiting = demand.lately_let_down(town)[:5]
    town.citizens.set(waiting, activity=Activity.WAITING, stop=1)
    trips.abandon(town, waiting, Failure.WAITED_TOO_LONG)
    spot = worst(town)
    assert spot == Hotspot(Failure.WAITED_TOO_LONG, HOMES, len(waiting), stop=1)
    assert remedies_for(town, 1, spot) == [Remedy("add_vehicles", 2)]
    assert remedies_for(town, 2, spot) == [Remedy("new_line")]


def test_a_survey_plans_few_trips_at_a_time_and_scales_up_its_sample(town, monkeypatch):
    lost, batches, plan = len(demand.lately_let_down(town)), [], Planner.plan

    def counted(planner, starts, *others):
        batches.append(len(starts))
        return plan(planner, starts, *others)

    monkeypatch.setattr(Planner, "plan", counted)
    monkeypatch.setattr(surveys, "TRIPS_A_STEP", 4)
    monkeypatch.setattr(surveys, "MOST_TRIPS_SAMPLED", lost // 2)
    assert surveyed(town).count(Failure.NO_STOP_NEAR_START) == lost
    assert max(batches) == 4 and 4 < sum(batches) < lost * 0.7


def test_the_catchment_follows_a_new_line_and_asking_changes_nothing(town):
    def levels():
        heat_maps.catchment(town, np.s_[0:64, 0:64])
        surveyed(town)
        return heat_maps.catchment(town, np.s_[0:64, 0:64])[[13, 14, 20, 21], 9].tolist()

    assert levels() == [1, 1, 1, 1]
    line(town, [HOMES, WORK], 1, "bus")
    digest = town.digest()
    assert levels() == [3, 2, 2, 1]
    remedies_for(town, 1, Hotspot(Failure.NO_STOP_NEAR_START, (30, 9)))
    assert town.digest() == digest


def test_the_latest_minutes_show_a_fix_that_those_before_do_not(town):
    line(town, [HOMES, WORK], 4, "bus")
    wait(town, 230)
    latest, previous = latest_and_previous(town, 3)
    assert latest.by_way[Way.ABANDONED] == 0 < latest.by_way[Way.TRANSIT]
    assert previous.by_way[Way.ABANDONED] == sum(previous.by_failure) > 20
    day, day_before = latest_and_previous(town, 40)
    assert day.by_way == np.add(latest.by_way, previous.by_way).tolist()
    assert not any(day_before.by_way)


def test_a_journey_s_ride_follows_its_line_and_a_citizen_s_present_leg_is_known(town):
    line(town, [HOMES, WORK], 4, "bus")
    walk, ride = journey_between(town, (4, 9), WORK).legs
    assert not hops_of(town, walk)
    assert [hop.lane.tile for hop in hops_of(town, ride)] == [(x, 9) for x in range(6, 55)]
    seen = set()
    for _ in range(20):
        wait(town, 10)
        for citizen in np.flatnonzero(town.citizens.way == Way.TRANSIT).tolist():
            if len((journey := journey_of(town, citizen)).legs) == 3:
                seen.add((town.citizens.activity[citizen], present_leg(town, citizen, journey)))
    assert seen >= {(Activity.TO_STOP, 0), (Activity.WAITING, 1), (Activity.RIDING, 1)}
    assert {leg for activity, leg in seen if activity == Activity.WALKING} == {2}
