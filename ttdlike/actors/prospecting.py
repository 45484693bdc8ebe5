"""Finds where a rival should open a line, by following the routes of trips that people want."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.commands.command import Plan
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.geometry.edges import Tile
from ttdlike.queries.travel.demand import trips_served
from ttdlike.sim.roads import wayfinding
from ttdlike.world.chance import roll
from ttdlike.world.lookup import places_apart, stops_by_tile
from ttdlike.world.world import World

_TRIPS_SAMPLED, _TRIPS_FOLLOWED = 40, 6
_TILES_BETWEEN_STOPS = 6
_LONGEST_TILES = 70


class Prospect(NamedTuple):
    trips: int
    stops: list[Tile]
    route: list[Tile]


def best_prospect(world: World, company: int, trips: Ints) -> Prospect | None:
    if not len(trips):
        return None
    keys = world.setup.seed, world.second, company, np.arange(_TRIPS_SAMPLED)
    sample = trips[roll(len(trips), "prospect", *keys)]
    # A long trip's route serves many short ones too.
    lengths = places_apart(world, sample[:, 0], sample[:, 1])
    longest = np.argsort(np.where(lengths > _LONGEST_TILES, 0, -lengths), kind="stable")
    found = []
    for origin, goal in sample[longest[:_TRIPS_FOLLOWED]].tolist():
        way = wayfinding.follow_empty_roads(world, origin, goal, company)
        tiles = [lane.tile for lane, _ in way]
        if len(stops := _stops_along(world, tiles, company)) > 1:
            found.append(Prospect(trips_served(world, trips, stops), stops, tiles))
    return max(found, default=None)


def _stops_along(world: World, route: list[Tile], company: int) -> list[Tile]:
    """Choose stops along a route. Existing ones are preferred, so passengers can change lines."""
    existing, stops, due = world.cached(stops_by_tile), list[Tile](), 0
    for position, tile in enumerate(route):
        shared = tile in existing and not world.stops.for_goods[existing[tile]]
        wanted = position >= due - (_TILES_BETWEEN_STOPS // 2) * (
            shared or position > len(route) - 3
        )
        if wanted and tile not in stops and (shared or _can_build(world, tile, company)):
            stops.append(tile)
            due = position + _TILES_BETWEEN_STOPS
    return stops


def _can_build(world: World, tile: Tile, company: int) -> bool:
    return isinstance(BuildStop(tile, company=company).plan(world), Plan)
