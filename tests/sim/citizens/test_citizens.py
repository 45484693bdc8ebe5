import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, town_with_line, wait
from ttdlike.cli.reports.travel import ShowTrips
from ttdlike.commands.company.set_chances import SetChances
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.land.districts import PaintDistrict, SetCycling, SetDistrict
from ttdlike.commands.transit.lines import CloseLine, SetVehicles
from ttdlike.content.travel import Age, Mode, Way
from ttdlike.sim.citizens import modes
from ttdlike.world.clock import time_of_day
from ttdlike.world.invariants import check
from ttdlike.world.state.people import Activity

ROLLS = 200_000  # for each age
# car, taxi, bicycle, bicycle if encouraged, electric
TABLE = {
    Age.CHILD: (0, 0, 0.4, 0.5, 0.05),
    Age.TEEN: (0.05, 0.02, 0.3, 0.4, 0.1),
    Age.YOUNG: (0.15, 0.02, 0.2, 0.3, 0.2),
    Age.ADULT: (0.2, 0.04, 0.1, 0.2, 0.05),
    Age.SENIOR: (0.1, 0.06, 0, 0.1, 0.05),
}


def assert_match_the_table(counts, age, encouraged=False):
    car, taxi, bike, bike_encouraged, electric = TABLE[age]
    bike, neither = bike_encouraged if encouraged else bike, (1 - car) * (1 - taxi)
    shares = [car * (1 - electric), car * electric, (1 - car) * taxi]
    shares = np.array([*shares, neither * bike, neither * (1 - bike)])
    rolls = sum(counts)
    assert (abs(counts - shares * rolls) <= 4 * np.sqrt(rolls * shares * (1 - shares))).all()


@pytest.mark.parametrize("encouraged", [False, True])
@pytest.mark.parametrize("age", Age)
def test_a_million_rolls_match_the_table_and_zero_means_never(age, encouraged):
    world = flat_world()
    do(world, SetCycling((0, 0), (0, 0), encouraged))
    ids = world.citizens.append(ROLLS, age=age) + np.arange(ROLLS)
    world.citizens.chances[ids] = modes.chances_for(world, ids)
    assert_match_the_table(np.bincount(modes.modes_of(world, ids), minlength=5), age, encouraged)


@pytest.mark.long
def test_a_day_takes_people_out_and_home_again_by_the_table():
    world = flat_world(towns=1, population=1_200)
    citizens, begun = world.citizens, []
    assert time_of_day(world) == (7, 0)
    for seconds in (480, 120, 720, 480, 360, 239):
        before = world.ages.rolled.sum()
        wait(world, seconds)
        begun.append((world.ages.rolled.sum() - before) / seconds)
        if world.second == 600:
            at_work = citizens.place == world.buildings.place[citizens.work]
            assert at_work[citizens.age == Age.ADULT].mean() > 0.8
    assert time_of_day(world) == (6, 58)
    assert (citizens.place == world.buildings.place[citizens.home])[1:].mean() > 0.97
    morning, _, daytime, evening_rush, _, night = begun
    assert min(morning, evening_rush) > daytime > 4 * night > 0

    for name, trips in ShowTrips().answer(world)["trips"].items():
        rolled = trips["rolled"]
        rolled["car"] -= rolled["electric"]
        assert (
            sum(rolled.values()) == trips["arrived"] + trips["abandoned"] + trips["under_way"] > 250
        )
        assert_match_the_table(np.array(list(rolled.values())), Age[name.upper()])
    check(world)


def test_passengers_ride_change_and_pay_and_fewer_trips_are_abandoned():
    served, unserved = town_with_line(), flat_world(towns=1)
    money, changed = served.companies.money[1], False
    for _ in range(50):
        wait(served, 10)
        check(served)
        riding = served.citizens.activity == Activity.RIDING
        changed |= served.citizens.rides_made[riding].any()
    wait(unserved, 500)

    lines = served.lines
    assert changed
    assert served.calls.alighted.sum() == lines.passengers.sum()
    assert served.calls.boarded.sum() == lines.passengers.sum() + served.vehicles.load.sum()
    assert (lines.passengers[1:] > 100).all()
    assert (lines.fares[1:] > lines.running_costs[1:]).all()
    assert served.companies.money[1] - money == lines.fares.sum() - lines.running_costs.sum()
    assert (
        served.ages.ended[:, Way.ABANDONED].sum()
        < 0.7 * unserved.ages.ended[:, Way.ABANDONED].sum()
    )


def test_a_vehicle_takes_no_more_than_it_holds():
    world = town_with_line(vehicles=1)
    world.citizens.due[:] = 5
    world.models = tuple(replace(model, capacity=12) for model in world.models)
    fullest = 0
    for _ in range(200):
        wait(world, 1)
        fullest = max(fullest, world.vehicles.load.max())
    assert fullest == 12


@pytest.mark.long
def test_selling_vehicles_and_closing_lines_strands_no_passenger():
    world = town_with_line()
    wait(world, 250)
    assert world.vehicles.load.sum() > 10
    do(world, SetVehicles(1, 0))
    do(world, CloseLine(2))
    check(world)
    wait(world, 400)
    assert not (world.citizens.activity >= Activity.TO_STOP).any()


@pytest.mark.long
def test_seniors_cycle_only_from_a_district_that_encourages_it():
    world = flat_world(towns=1, population=1_500)
    x, _ = world.towns.tile(1)
    district = do(world, PaintDistrict((0, 0), (x, 63))).created
    wait(world, 150)
    assert world.ages.rolled[Age.SENIOR].sum() > 40
    assert world.ages.rolled[Age.SENIOR, Mode.BIKE] == 0
    do(world, SetDistrict(district, cycling=True))
    wait(world, 300)
    citizens = world.citizens
    cycled = citizens.origin[(citizens.age == Age.SENIOR) & (citizens.way == Way.BIKE)]
    assert len(cycled) > 1 and (cycled // world.size <= x).all()


def test_a_scenario_can_change_the_table():
    world = flat_world(towns=1, population=500)
    do(world, SetChances("child", car=100, electric_if_car=0))
    wait(world, 200)
    assert world.ages.rolled[Age.CHILD].sum() == world.ages.rolled[Age.CHILD, Mode.CAR] > 10
    assert world.ages.chances[Age.CHILD].tolist() == [100, 0, 40, 50, 0]


@pytest.mark.long
def test_a_line_that_loses_its_depot_goes_on_carrying_people():
    kept, lost = town_with_line(), town_with_line()
    for world in (kept, lost):
        wait(world, 120)
    do(lost, Demolish(lost.depots.tile(1), lost.depots.tile(1)))
    for world in (kept, lost):
        wait(world, 400)
    assert lost.lines.passengers.sum() > 0.8 * kept.lines.passengers.sum()
