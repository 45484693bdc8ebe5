"""Journeys as lists of legs: the one between two tiles, and the one that a citizen is making."""

from typing import Literal, NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import USUAL_FARE_PERCENT
from ttdlike.geometry.edges import Tile
from ttdlike.sim.journeys.fares import shares_of_fare
from ttdlike.sim.journeys.planner import Planner, failures, planner_of
from ttdlike.sim.journeys.raptor import WALK_SECONDS_PER_TILE
from ttdlike.sim.lines.calls import lap_of
from ttdlike.sim.roads.network import Hop
from ttdlike.world.state.people import Activity, Failure
from ttdlike.world.world import World


class Leg(NamedTuple):
    by: Literal["walk", "ride"]
    start: Tile
    end: Tile
    seconds: int  # with the wait
    # The rest are 0 for a walk. A ride that no line makes any more keeps only its stops.
    wait_seconds: int = 0
    line: int = 0  # the likeliest, where several serve the ride
    board: int = 0
    alight: int = 0


class Journey(NamedTuple):
    legs: list[Leg]  # empty if there is a failure
    failure: Failure
    fare: int

    @property
    def seconds(self) -> int:
        return sum(leg.seconds for leg in self.legs)


def journey_between(world: World, start: Tile, goal: Tile) -> Journey:
    """Plan a journey for an adult with no vehicle who will walk as far as anyone."""
    planner = planner_of(world)
    ends = (np.array([world.place_of(tile)]) for tile in (start, goal))
    found = planner.plan(next(ends), next(ends), world.setup.scale.longest_walk)
    if failure := Failure(failures(found).item()):
        return Journey([], failure, 0)
    return _journey(world, planner, start, goal, found.legs[0], found.walks[0])


def journey_of(world: World, citizen: int) -> Journey:
    """The journey of a citizen's present or last trip, if they walked or took public transport."""
    citizens = world.citizens
    start, goal = (world.tile_at(end.item(citizen)) for end in (citizens.origin, citizens.goal))
    stops, walks = citizens.legs[citizen], citizens.walks[citizen]
    return _journey(world, planner_of(world), start, goal, stops, walks)


def present_leg(world: World, citizen: int, journey: Journey) -> int:
    """The position of the leg that a citizen is on, or -1. A wait belongs to its ride."""
    activity, made = world.citizens.activity[citizen], int(world.citizens.rides_made[citizen])
    rides = [number for number, leg in enumerate(journey.legs) if leg.by == "ride"]
    if activity < Activity.WALKING:
        return -1
    if made >= len(rides):
        return len(journey.legs) - 1
    ride = rides[made]
    walks_to_it = activity == Activity.TO_STOP and ride and journey.legs[ride - 1].by == "walk"
    return ride - bool(walks_to_it)


def hops_of(world: World, leg: Leg) -> list[Hop]:
    """The part of its line's lap that a ride covers; empty for any other leg."""
    if not leg.line:
        return []
    hops, calls = lap_of(world, leg.line)
    tiles, start = min(
        ((alight.along - board.along) % len(hops), board.along)
        for board in calls
        for alight in calls
        if (board.hop.stop, alight.hop.stop) == (leg.board, leg.alight)
    )
    return (hops + hops)[start : start + tiles + 1]


def _journey(
    world: World, planner: Planner, start: Tile, goal: Tile, stops: Ints, walks: Ints
) -> Journey:
    legs, at, rides = list[Leg](), start, stops.reshape(-1, 2)[stops[::2] != 0]
    for (board, alight), tiles, ride in zip(
        rides.tolist(), walks.tolist(), planner.find_rides(*rides.T).tolist(), strict=False
    ):
        kerb, end = world.stops.tile(board), world.stops.tile(alight)
        legs += [Leg("walk", at, kerb, tiles * WALK_SECONDS_PER_TILE)] * (at != kerb)
        wait, riding, line = 0, 0, 0
        if ride >= 0:
            found = planner.rides
            wait, riding = (round(each.item(ride) / 1000) for each in (found.wait, found.ride))
            line = found.line.item(ride)
        legs.append(Leg("ride", kerb, at := end, wait + riding, wait, line, board, alight))
    if at != goal or not legs:
        legs.append(Leg("walk", at, goal, walks.item(len(rides)) * WALK_SECONDS_PER_TILE))
    owners = [planner.owners.item(leg.line) for leg in legs if leg.by == "ride"]
    levels = np.where(owners, planner.fare_levels[owners], USUAL_FARE_PERCENT)
    shares = shares_of_fare(world, stops[None])[0, : len(rides)]
    return Journey(legs, Failure.NONE, int((shares * levels).sum()) // 100)
