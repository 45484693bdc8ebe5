"""Citizens without a vehicle: they plan a journey, follow its legs, and plan again if it fails."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.shelters import SEATED_PATIENCE_SECONDS
from ttdlike.content.travel import Way
from ttdlike.sim.citizens import modes, trips
from ttdlike.sim.journeys import fares, timing
from ttdlike.sim.journeys.door_to_door import Journeys
from ttdlike.sim.journeys.planner import failures, has_journey, planner_of
from ttdlike.sim.journeys.raptor import WALK_SECONDS_PER_TILE
from ttdlike.sim.lines.service import fleet_sizes
from ttdlike.world.state.people import MOST_RIDES, Activity, Failure, Setback
from ttdlike.world.world import World

PATIENCE_SECONDS = 300  # at one stop
_SECOND_THOUGHTS_SECONDS = 150


def fall_back(world: World, ids: Ints, setback: Setback | Ints) -> None:
    """Send citizens on without their vehicle: on foot, by public transport, or not at all."""
    if len(ids):
        world.citizens.setback[ids] = setback
        found = _plan(world, ids)
        stuck = ~has_journey(found)
        _follow(world, ids, found, ~stuck)
        _leave_in_time(world, ids[~stuck])
        trips.abandon(world, ids[stuck], failures(found)[stuck])


def compare_journeys(world: World, ids: Ints) -> tuple[Bools, Ints]:
    """Whether each citizen would ride if they had no vehicle, and how long that feels with fare."""
    found = _plan(world, ids)
    return found.legs[:, 0] != 0, found.felt + fares.felt_millis(fares.fare_for(world, found.legs))


def plan_again(world: World, ids: Ints) -> None:
    """Plan a new journey, from where they stand, for citizens whose journey has gone wrong.

    Someone with no other way stays in the queue if their line is only cut or resting.
    """
    if not len(ids):
        return
    citizens, found = world.citizens, _plan(world, ids)
    waiting, stuck = citizens.activity[ids] == Activity.WAITING.value, ~has_journey(found)
    stays = waiting & (found.legs[:, 0] == citizens.stop[ids])
    staying, made = ids[stays], citizens.rides_made[ids[stays]]
    since, due, walked = (
        citizens.since[staying],
        citizens.due[staying],
        citizens.walks[staying, made],
    )
    _follow(world, ids, found, ~stuck)
    citizens.set(staying, activity=Activity.WAITING, since=since, due=due)
    citizens.walks[staying, made] = walked
    too_dear = failures(found) == Failure.TOO_DEAR.value
    hopeful = stuck & waiting & ~too_dear
    hopeful[hopeful] = _line_remains(world, ids[hopeful])
    why = np.where(too_dear, Failure.TOO_DEAR.value, Failure.LINE_GONE.value)
    trips.abandon(world, ids[stuck & ~hopeful], why[stuck & ~hopeful])


def check_plans(world: World) -> None:
    """Check waiting passengers' plans after an edit.

    Walkers find out when they reach their stop.
    """
    if len(ids := np.flatnonzero(world.citizens.activity == Activity.WAITING.value)):
        plan_again(world, ids[~_ride_runs(world, ids)])


def wait_for_ride(world: World, ids: Ints) -> None:
    """Put citizens who have reached their stop into its queue."""
    citizens, stop = world.citizens, world.citizens.stop[ids]
    citizens.set(ids, place=world.stops.x[stop] * world.size + world.stops.y[stop], left_behind=0)
    early = timing.seconds_to_spare(world, stop, citizens.alight[ids], 0 * ids)
    seated = SEATED_PATIENCE_SECONDS * _find_seats(world, stop)
    trips.begin(world, ids, Activity.WAITING, PATIENCE_SECONDS + early + seated)
    plan_again(world, ids[~_ride_runs(world, ids)])


def _find_seats(world: World, stop: Ints) -> Bools:
    """Which of some people, who have just reached these stops, get a seat in the shelter."""
    citizens, found = world.citizens, np.zeros(len(stop), bool)
    if sheltered := set(stop[world.stops.shelter[stop] != 0].tolist()):
        queuing = citizens.stop[citizens.activity == Activity.WAITING.value]
        for each in sheltered:
            free = world.shelters[world.stops.shelter.item(each)].capacity - (queuing == each).sum()
            found[np.flatnonzero(stop == each)[: max(free, 0)]] = True
    return found


def have_second_thoughts(world: World) -> None:
    """Have citizens who have waited long look for a better way, or else stay in the queue."""
    citizens = world.citizens
    ids = np.flatnonzero(citizens.activity == Activity.WAITING.value)
    waited = world.second - citizens.since[ids]
    plan_again(world, ids[waited == _SECOND_THOUGHTS_SECONDS])


def get_off(world: World, ids: Ints, stop: int) -> None:
    """End a ride at a stop, which may be short of the one planned, and go on from there."""
    citizens, made = world.citizens, world.citizens.rides_made[ids].astype(int)
    astray = citizens.alight[ids] != stop
    citizens.legs[ids, 2 * made + 1] = stop
    citizens.set(ids, rides_made=made + 1, vehicle=0, place=world.place_of(world.stops.tile(stop)))
    _begin_leg(world, ids)
    plan_again(world, ids[astray])


def put_down(world: World, ids: Ints, place: int) -> None:
    """Put down the passengers of a vehicle that leaves the road. The ride is not paid for."""
    world.citizens.set(ids, vehicle=0, place=place, activity=Activity.WALKING)
    plan_again(world, ids)


def lose_patience(world: World, ids: Ints) -> None:
    citizens = world.citizens
    np.add.at(world.stops.gave_up, citizens.stop[ids], 1)
    late = np.where(citizens.left_behind[ids], Failure.LEFT_BEHIND, Failure.WAITED_TOO_LONG)
    trips.abandon(world, ids, np.where(_ride_runs(world, ids), late, Failure.LINE_GONE))


def _plan(world: World, ids: Ints) -> Journeys:
    citizens, reach = world.citizens, modes.reach_on_foot(world, ids)
    rides_left = MOST_RIDES - citizens.rides_made[ids]
    ends = citizens.place[ids], citizens.goal[ids]
    return planner_of(world).plan_for(ids, *ends, reach, rides_left)


def _follow(world: World, ids: Ints, found: Journeys, which: Bools) -> None:
    citizens, ids, legs, walks = world.citizens, ids[which], found.legs[which], found.walks[which]
    made = citizens.rides_made[ids]
    for count in set(made.tolist()):
        these = made == count
        citizens.legs[ids[these], 2 * count :] = legs[these, : legs.shape[1] - 2 * count]
        citizens.walks[ids[these], count:] = walks[these, : walks.shape[1] - count]
    citizens.way[ids] = np.where(citizens.legs[ids, 0], Way.TRANSIT.value, Way.WALK.value)
    _begin_leg(world, ids)


def _leave_in_time(world: World, ids: Ints) -> None:
    """Put off the walk to the stop for a line that comes seldom. Till then `since` lies ahead."""
    citizens = world.citizens
    walk = citizens.due[ids] - world.second
    spare = timing.seconds_to_spare(world, citizens.stop[ids], citizens.alight[ids], walk)
    citizens.since[ids] += spare
    citizens.due[ids] += spare


def _begin_leg(world: World, ids: Ints) -> None:
    """Walk to the next ride's stop or, after the last ride, to the goal."""
    citizens, made = world.citizens, world.citizens.rides_made[ids].astype(int)
    ride, has_room = np.minimum(made, MOST_RIDES - 1), made < MOST_RIDES
    board, alight = (citizens.legs[ids, 2 * ride + end] * has_room for end in (0, 1))
    seconds = citizens.walks[ids, made].astype(int) * WALK_SECONDS_PER_TILE
    activity = np.where(board, Activity.TO_STOP.value, Activity.WALKING.value)
    citizens.set(ids, stop=board, alight=alight, activity=activity)
    citizens.set(ids, since=world.second, due=world.second + seconds)


def _ride_runs(world: World, ids: Ints) -> Bools:
    """Whether each one's next ride is made by a line that they will pay for."""
    board, alight = world.citizens.stop[ids], world.citizens.alight[ids]
    runs = np.zeros(len(ids), bool)
    for theirs, these in planner_of(world).by_means(ids):
        runs[these] = theirs.find_rides(board[these], alight[these]) >= 0
    return runs


def _line_remains(world: World, ids: Ints) -> Bools:
    """Whether some line with vehicles still has both ends of each one's ride among its stops."""
    stops = world.lines.stops[1:][world.cached(fleet_sizes)[1:] > 0]
    rides = list(
        zip(world.citizens.stop[ids].tolist(), world.citizens.alight[ids].tolist(), strict=True)
    )
    remains = {(a, b): ((stops == a).any(1) & (stops == b).any(1)).any() for a, b in set(rides)}
    return np.array([remains[ride] for ride in rides], bool)
