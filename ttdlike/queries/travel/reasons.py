"""Why trips are given up, where each reason is worst, and what would mend it there."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import USUAL_FARE_PERCENT
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.queries.heat_maps import NEIGHBOURHOOD_TILES
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.travel.surveys import AbandonedTrips
from ttdlike.sim.journeys.planner import planner_of
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.world.lookup import lines_of, model_of
from ttdlike.world.state.people import Failure
from ttdlike.world.world import World

_FURTHEST_EXTENSION_TILES = 24


class Hotspot(NamedTuple):
    reason: Failure
    tile: Tile
    trips: int = 1
    other_end: Tile | None = None  # of trips with no connection
    stop: int = 0  # where people gave up, if it was at one


class Remedy(NamedTuple):
    kind: Literal[
        "new_line", "extend_line", "link_stops", "add_vehicles", "mend_line", "lower_fares"
    ]
    line: int = 0
    stops: tuple[int, ...] = ()


def ranked_reasons(trips: AbandonedTrips) -> list[tuple[Failure, int]]:
    """The reasons that have lost some trips, each with its count, the worst first."""
    counts = [(reason, trips.count(reason)) for reason in Failure if reason != Failure.NONE]
    return sorted((each for each in counts if each[1]), key=lambda each: -each[1])


def places_of(world: World, trips: AbandonedTrips, reason: Failure) -> Ints:
    """The places [trip, end] where trips went wrong. Only a trip with no connection has two."""
    these = trips.reason == reason.value
    ends: Ints = trips.ends[these]
    if reason == Failure.NO_CONNECTION:
        return np.sort(ends, axis=1)
    if reason == Failure.NO_STOP_NEAR_GOAL:
        return ends[:, 1:]
    stops = _stops_of(trips, reason)
    kerbs = world.stops.x[stops] * world.size + world.stops.y[stops]
    return np.where(stops, kerbs, ends[:, 0])[:, None]


def worst_spots(world: World, trips: AbandonedTrips, reason: Failure, most: int) -> list[Hotspot]:
    """The stops, neighbourhoods or pairs of neighbourhoods that lose most trips, worst first."""
    places, stops = places_of(world, trips, reason), _stops_of(trips, reason)
    points = np.concatenate(np.divmod(places, world.size), 1)
    cells = (points // NEIGHBOURHOOD_TILES * world.size ** np.arange(points.shape[1])).sum(1)
    _, group, counts = np.unique(
        np.where(stops, -stops, cells), return_inverse=True, return_counts=True
    )
    spots = []
    for index in np.argsort(-counts, kind="stable")[:most]:
        members = np.flatnonzero(group == index)
        # A real trip stands for the group, since the mean of them might lie in a lake.
        typical = members[abs(points[members] - points[members].mean(0)).sum(1).argmin()]
        tile, *others = map(world.tile_at, places[typical].tolist())
        count = round(counts.item(index) * trips.weight)
        spots.append(Hotspot(reason, tile, count, next(iter(others), None), stops.item(typical)))
    return spots


def remedies_for(world: World, company: int, spot: Hotspot) -> list[Remedy]:
    """The remedies for a hotspot, the likeliest first."""
    lines = [line for line in lines_of(world, company) if model_of(world, line).kind != "lorry"]
    # Where the fare that puts people off is a rival's, the remedy is a line of one's own.
    is_dear = world.companies.fare_percent[company] > USUAL_FARE_PERCENT
    if spot.reason == Failure.TOO_DEAR and is_dear and lines:
        return [Remedy("lower_fares")]
    calling = [line for line in lines if spot.stop in world.lines.stop_list(line)]
    if broken := [line for line in calling if problem_of(world, line)]:
        return [Remedy("mend_line", broken[0])]
    if calling:
        return [Remedy("add_vehicles", _neediest(world, calling, spot))]
    if spot.other_end:
        ends = nearest_served_stop(world, spot.tile), nearest_served_stop(world, spot.other_end)
        if ends[0] != ends[1]:
            return [Remedy("link_stops", stops=ends)]
    tiles, nearest = min(
        (
            (tiles_apart(world.stops.tile(stop), spot.tile), line)
            for line in lines
            for stop in world.lines.stop_list(line)
        ),
        default=(0, 0),
    )
    if nearest and tiles <= _FURTHEST_EXTENSION_TILES:
        return [Remedy("extend_line", nearest), Remedy("new_line")]
    return [Remedy("new_line")]


def nearest_served_stop(world: World, tile: Tile) -> int:
    """The nearest stop that a line serves, or 0 if no line runs."""
    served = planner_of(world).served
    apart = abs(world.stops.x[served] - tile[0]) + abs(world.stops.y[served] - tile[1])
    return int(served[apart.argmin()]) if len(apart) else 0


def _stops_of(trips: AbandonedTrips, reason: Failure) -> Ints:
    """The stop where each trip with this reason was given up; 0 if no stop is to blame."""
    at_a_stop = reason in (Failure.WAITED_TOO_LONG, Failure.LEFT_BEHIND, Failure.LINE_GONE)
    stops: Ints = trips.stop[trips.reason == reason.value] * at_a_stop
    return stops


def _neediest(world: World, lines: Sequence[int], spot: Hotspot) -> int:
    """The line that has left most people behind at the stop, or else that comes least often."""
    calls, timetable = world.calls, timetable_of(world)

    def need(line: int) -> tuple[int, int]:
        refused = int(calls.refused[(calls.line == line) & (calls.stop == spot.stop)].sum())
        return refused * (spot.reason == Failure.LEFT_BEHIND), timetable.headway(line)

    return max(lines, key=need)
