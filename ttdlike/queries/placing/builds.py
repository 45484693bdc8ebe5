"""The measurements of some vehicles, which are the same from frame to frame."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

_MOST_KEPT = 4


class Builds:
    """In metres. A section's row is its vehicle times the most sections, plus its number."""

    def __init__(self, world: World, models: Ints) -> None:
        specs = world.cached(Specs)
        self.length = specs.length.take(models) / 1000
        self.sections = specs.sections.take(models, 0) / 1000  # [vehicle, number], and then zeros
        first = np.arange(len(models)) * self.sections.shape[1]
        self.last, self.carrier = first + world.cached(_last_and_pole_sections).take(models, 1)
        # Every section that there is, with all the fronts first.
        self.number, self.which = np.divmod(np.flatnonzero(self.sections.T), max(len(models), 1))
        self.rows = first.take(self.which) + self.number
        figures = world.cached(_pole_figures).take(models, 0)
        self.with_poles = np.flatnonzero(figures[:, 0])
        # For each of those: the length of its poles, and their base's height and way behind.
        self.poles = figures.take(self.with_poles, 0).T.copy()


def builds_of(world: World, models: Ints) -> Builds:
    """Callers must not change it."""
    return world.cached(_kept)(models.astype(np.intp).tobytes())


@kept_until(Edit.ROADS)
def _kept(world: World) -> Callable[[bytes], Builds]:
    return lru_cache(_MOST_KEPT)(lambda models: Builds(world, np.frombuffer(models, np.intp)))


@kept_until(Edit.ROADS)
def _pole_figures(world: World) -> Floats:
    every = (model.poles for model in world.models)
    return np.array(
        [(p.length, p.base_height, p.base_behind_middle) if p else (0, 0, 0) for p in every]
    )


@kept_until(Edit.ROADS)
def _last_and_pole_sections(world: World) -> Ints:
    """For each model, the number of its last section, and of the one that carries any poles."""
    counts = [len(model.bodies) for model in world.models]
    carriers = [(m.poles and m.poles.section) or len(m.bodies) for m in world.models]
    numbers: Ints = np.array([counts, np.minimum(counts, carriers)]) - 1
    return numbers
