"""Trips that public transport has let down, and who a new line could carry."""

from collections.abc import Sequence

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import Tile
from ttdlike.sim.journeys.planner import CATCHMENT_TILES, NEAR_TILES, Planner
from ttdlike.world.lookup import places_apart
from ttdlike.world.world import World


def unserved_trips(world: World) -> Ints:
    """[trip, origin or goal]: each citizen's last abandoned trip, for a day or until served."""
    trips = world.citizens.unserved[world.citizens.unserved_until > world.second]
    _, stops = world.cached(Planner).nearest_stops(trips.ravel())
    networks = world.cached(Planner).networks[stops].reshape(-1, 2)
    unserved: Ints = trips[(networks[:, 0] != networks[:, 1]) | (networks[:, 0] == 0)]
    return unserved


def commutes(world: World) -> Ints:
    citizens = world.citizens
    ends = np.stack([citizens.home, citizens.work], 1)[citizens.work != 0]
    trips: Ints = world.buildings.place[ends]
    return trips


def trips_served(world: World, trips: Ints, stops: Sequence[Tile]) -> int:
    """How many are too long to walk, and have these stops near enough to both ends to help."""
    walks = np.full(trips.shape, CATCHMENT_TILES + 1)
    for stop in stops:
        np.minimum(walks, places_apart(world, trips, np.array(world.place_of(stop))), out=walks)
    apart = places_apart(world, trips[:, 0], trips[:, 1])
    helped = (walks <= CATCHMENT_TILES).all(1) & (walks.sum(1) < apart)
    return int((helped & (apart > NEAR_TILES)).sum())
