"""Calls every kernel once, so that it is compiled or read from the cache before a frame needs it.

The calls go through the game's own code, so that the arguments have the types that they have in
play. They are made on a blank map, so the game that is open has no part in them.
"""

from collections.abc import Callable

import numpy as np
import pygame

from ttdlike.packs.library import Library
from ttdlike.queries.poses import Poses
from ttdlike.render.movers.atlas import Atlas
from ttdlike.render.raster import blending
from ttdlike.render.raster.grid import grid_of, pixels_of
from ttdlike.render.raster.sparse import bundled, overlay
from ttdlike.render.raster.strokes import Pen, strokes
from ttdlike.sim.electric.supply import energise
from ttdlike.sim.journeys import walks
from ttdlike.sim.journeys.catchments import StopWalks, ground_of
from ttdlike.sim.journeys.planner import planner_of
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.traffic.step import take_step
from ttdlike.world.state.tiles import MIN_SIZE
from ttdlike.world.world import Setup, World


def blank_world() -> World:
    return World(Setup(MIN_SIZE), Library().road_types())


def _traffic(world: World) -> None:
    take_step(world)


def _roads(world: World) -> None:
    nobody = np.zeros(0, np.int64)
    trips = wayfinding.trips_to(nobody, nobody)
    wayfinding.doorsteps(world, nobody)
    wayfinding.routes(world, nobody, trips)
    wayfinding.lay_paths(world, trips, nobody, world.vehicles.path, world.vehicles.route)


def _journeys(world: World) -> None:
    corner = np.zeros(1, np.int64)
    planner_of(world).plan(corner, corner, 1)
    catchments = world.cached(StopWalks).of(corner[:0])
    walks.tiles_to_nearest_stops(world.cached(ground_of), catchments, corner, 1)


def _poses(world: World) -> None:
    Poses(world, np.zeros(0, np.int64)).poles()


def _drawing(_: World) -> None:
    screen, heights = pygame.Surface((1, 1), depth=32), np.zeros((1, 1), np.int16)
    nothing = Atlas().cutouts, blending.Placings(*np.zeros((5, 0), np.int32))
    blending.blend(pixels_of(screen), grid_of(heights), *nothing, 0)
    spots = np.zeros(0, np.int32)
    blending.stamp(*nothing, spots, heights[0], grid_of(heights))
    blending.unstamp(grid_of(heights), spots, heights[0])
    overlay(bundled([]), np.zeros((0, 2), np.intp), pixels_of(screen))
    strokes(np.zeros((0, 2, 3)), Pen(1.0, 1.0), heights, (0, 0), 1.0)(pixels_of(screen))


# By the package whose kernels each one calls.
WARM_UPS: dict[str, Callable[[World], None]] = {
    "ttdlike.sim.traffic": _traffic,
    "ttdlike.sim.electric": energise,
    "ttdlike.sim.roads": _roads,
    "ttdlike.sim.journeys": _journeys,
    "ttdlike.queries": _poses,
    "ttdlike.geometry": _poses,
    "ttdlike.render": _drawing,
}
