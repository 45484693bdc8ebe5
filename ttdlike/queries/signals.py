"""What traffic signals show now."""

from enum import IntEnum

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.roads.segments import SegmentIndex
from ttdlike.sim.traffic.drivers.signals import AMBER_STEPS
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.world import World


class Aspect(IntEnum):
    RED = 0
    AMBER = 1
    GREEN = 2


def aspects(world: World, x: Ints, y: Ints, entry: Ints) -> Ints:
    """The `Aspect` shown to traffic that enters each signalled tile by an edge."""
    index, tiles = world.cached(SegmentIndex), world.tiles
    places, each = np.unique(x * world.size + y, return_inverse=True)
    junctions = [world.tile_at(place) for place in places.tolist()]
    nodes = [index.node_number((*tile, max(tiles.corners(tile)))) for tile in junctions]
    cycles = np.array([tiles.regulation_at(tile).cycle_seconds for tile in junctions], int)
    half = (cycles * STEPS_PER_SECOND // 2)[each]
    phase, into = np.divmod(world.millis // STEP_MILLIS + world.nodes.shift[nodes][each], half)
    lit = np.where(into < half - AMBER_STEPS, Aspect.GREEN.value, Aspect.AMBER.value)
    return np.where(entry % 2 == phase % 2, lit, Aspect.RED.value)
