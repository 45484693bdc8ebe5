import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, town_with_line, wait
from ttdlike.commands.demolish import Demolish
from ttdlike.commands.lines import CloseLine, SetVehicles
from ttdlike.commands.set_cycling import SetCycling
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.content.travel import Age, Mode
from ttdlike.sim.modes import roll_modes
from ttdlike.sim.streets import Streets
from ttdlike.world.clock import DAY, time_of_day
from ttdlike.world.invariants import check
from ttdlike.world.tables import Activity
from ttdlike.world.tiles import Cover

ROLLS = 200_000
# car, taxi, bicycle, bicycle if encouraged, electric
TABLE = {
    Age.CHILD: (0, 0, 0.4, 0.5, 0.05),
    Age.TEEN: (0.05, 0.02, 0.3, 0.4, 0.1),
    Age.YOUNG: (0.15, 0.02, 0.2, 0.3, 0.2),
    Age.ADULT: (0.2, 0.04, 0.1, 0.2, 0.05),
    Age.SENIOR: (0.1, 0.06, 0, 0.1, 0.05),
}


@pytest.mark.parametrize("encouraged", [False, True])
@pytest.mark.parametrize("age", Age)
def test_rolls_match_the_table_and_zero_means_never(age, encouraged):
    car, taxi, bike, bike_encouraged, electric = TABLE[age]
    bike = bike_encouraged if encouraged else bike
    neither = (1 - car) * (1 - taxi)
    chances = np.array(
        [
            car * (1 - electric),
            car * electric,
            (1 - car) * taxi,
            neither * bike,
            neither * (1 - bike),
        ]
    )
    modes = roll_modes(np.full(ROLLS, age), np.full(ROLLS, encouraged), 7, np.arange(ROLLS))
    error = abs(np.bincount(modes, minlength=5) - chances * ROLLS)
    assert (error <= 4 * np.sqrt(ROLLS * chances * (1 - chances))).all()


def kinds(world, places):
    assert (world.tiles.cover.ravel()[places] == Cover.BUILDING).all()
    return world.tiles.detail.ravel()[places] >> 2


def test_everyone_has_a_home_and_children_have_a_school():
    world = flat_world(towns=1)
    age, home, work = (getattr(world.citizens, name)[1:] for name in ("age", "home", "work"))
    assert set(age) == set(Age)
    assert BUILDING_INDEX["works"] not in kinds(world, home)
    assert set(kinds(world, work[age == Age.CHILD])) == {BUILDING_INDEX["school"]}

    jobs = work[age == Age.ADULT]
    office, shop = (jobs[kinds(world, jobs) == BUILDING_INDEX[kind]] for kind in ("office", "shop"))
    assert len(office) / len(set(office)) > 3 * len(shop) / len(set(shop))


def test_a_day_takes_workers_out_and_brings_everyone_home():
    world = flat_world(towns=1)
    citizens = world.citizens
    assert time_of_day(world) == (7, 0)
    wait(world, 600)
    assert (citizens.place == citizens.work)[citizens.age == Age.ADULT].mean() > 0.9
    wait(world, DAY - 601)
    assert time_of_day(world) == (6, 58)
    assert (citizens.place == citizens.home).mean() > 0.99
    assert world.trips.rolled[Age.CHILD, [Mode.CAR, Mode.ELECTRIC, Mode.TAXI]].sum() == 0
    assert world.trips.rolled[Age.SENIOR, Mode.BIKE] == 0
    check(world)


def test_passengers_ride_change_and_pay_and_fewer_trips_are_abandoned():
    served, unserved = town_with_line(), flat_world(towns=1)
    money, changed = served.companies.money[1], False
    for _ in range(50):
        wait(served, 10)
        check(served)
        riding = served.citizens.activity == Activity.RIDING
        changed |= (served.citizens.alight != served.citizens.last_stop)[riding].any()
    wait(unserved, 500)

    lines = served.lines
    assert changed
    assert (lines.passengers[1:] > 100).all()
    assert (lines.fares[1:] > lines.running_costs[1:]).all()
    assert served.companies.money[1] - money == lines.fares.sum() - lines.running_costs.sum()
    assert served.trips.abandoned.sum() < 0.7 * unserved.trips.abandoned.sum()


def test_a_vehicle_takes_no_more_than_it_holds():
    world = town_with_line(vehicles=1)
    world.citizens.due[:] = 5
    world.models = tuple(replace(model, capacity=12) for model in world.models)
    fullest = 0
    for _ in range(200):
        wait(world, 1)
        fullest = max(fullest, world.vehicles.load.max())
    assert fullest == 12


def test_selling_vehicles_and_closing_lines_strands_no_passenger():
    world = town_with_line()
    wait(world, 250)
    assert world.vehicles.load.sum() > 10
    do(world, SetVehicles(1, 0))
    do(world, CloseLine(2))
    check(world)
    wait(world, 400)
    assert not (world.citizens.activity >= Activity.TO_STOP).any()


def test_seniors_cycle_only_where_it_is_encouraged():
    world = flat_world(towns=1)
    do(world, SetCycling((0, 0), (63, 63)))
    wait(world, 480)
    assert world.trips.rolled[Age.SENIOR, Mode.BIKE] > 10


def test_a_car_needs_a_road_between_the_two_buildings():
    world = flat_world(towns=2)
    homes = [world.citizens.home[world.citizens.town == town] for town in (1, 2)]
    origins, goals = np.array([homes[0][0]] * 2), np.array([homes[0][-1], homes[1][0]])
    assert Streets(world).join(origins, goals).tolist() == [True, False]


def test_demolition_moves_residents_and_workers():
    world = flat_world(towns=1)
    x, y = world.towns.tile(1)
    population = world.population
    do(world, Demolish((x - 3, y - 3), (x + 3, y + 3)))
    assert world.population == population
    assert len(kinds(world, world.citizens.home[1:])) == len(kinds(world, world.citizens.work[1:]))


def test_a_line_that_loses_its_depot_goes_on_carrying_people():
    kept, lost = town_with_line(), town_with_line()
    for world in (kept, lost):
        wait(world, 120)
    do(lost, Demolish(lost.depots.tile(1), lost.depots.tile(1)))
    for world in (kept, lost):
        wait(world, 400)
    assert lost.lines.passengers.sum() > 0.8 * kept.lines.passengers.sum()
