"""The network that a plain player builds: a diesel line along each long straight street.

Lines are at least 8 tiles apart and cross without sharing stops. They have a stop about every 6
tiles, and a bus for each 8 tiles of circuit.
"""

from itertools import groupby

import numpy as np

from tests.support import do, road_types
from ttdlike.commands.command import Plan
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CreateLine, SetVehicles
from ttdlike.content.travel import Way
from ttdlike.geometry.edges import EDGES, SE, SW, neighbour
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate

SHORTEST_STREET, TILES_APART, TILES_PER_STOP, TILES_PER_BUS = 12, 8, 6, 8


def town(population, seed, **rules):
    setup = Setup(128 if population > 3_000 else 64, seed, sandbox=True, **rules)
    return generate(setup, Landscape(towns=1, flat=True, population=population), road_types())


def grid(population, seed, **rules):
    world = town(population, seed, **rules)
    for street in grid_streets(world):
        open_line(world, street)
    return world


def grid_streets(world):
    for axis in (0, 1):
        taken = []
        for street in sorted(straight_streets(world, axis), key=len, reverse=True):
            if all(abs(street[0][1 - axis] - other) >= TILES_APART for other in taken):
                taken.append(street[0][1 - axis])
                yield street


def straight_streets(world, axis):
    onward = world.tiles.road >> (SE if axis else SW) & 1
    for across, row in enumerate(onward if axis else onward.T):
        for linked, run in groupby(range(len(row)), key=row.item):
            along = list(run)
            if linked and len(along) >= SHORTEST_STREET:
                yield [(across, at) if axis else (at, across) for at in [*along, along[-1] + 1]]


def open_line(world, street):
    stops, due = [], 0
    for position, tile in enumerate(street):
        if position >= due and isinstance(plan := BuildStop(tile).execute(world), Plan):
            stops.append(plan.created)
            due = min(position + TILES_PER_STOP, max(len(street) - 3, position + 3))
    sites = (neighbour(tile, edge) for tile in street for edge in EDGES)
    next(at for at in sites if isinstance(BuildDepot(at, "ROAD", True).execute(world), Plan))
    line = do(world, CreateLine(tuple(stops), "bus", 0)).created
    do(world, SetVehicles(line, max(2, round(len(loop_of(world, line)) / TILES_PER_BUS))))


def shares(world):
    """Of the trips that have ended: those by public transport, and those given up."""
    ended = world.ages.ended.sum(0)
    return np.divide(ended[[Way.TRANSIT, Way.ABANDONED]], ended.sum()).tolist()
