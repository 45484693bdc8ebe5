"""What traffic signals show now."""

from enum import IntEnum

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.world import World


class Aspect(IntEnum):
    RED = 0
    AMBER = 1
    GREEN = 2


def aspects(world: World, x: Ints, y: Ints, entry: Ints) -> Ints:
    """The `Aspect` shown to traffic that enters each signalled tile by an edge."""
    axis, into = divmod(world.millis // STEP_MILLIS % 300, 150)
    return np.where(entry % 2 == axis, Aspect.GREEN - (into >= 135), Aspect.RED)
