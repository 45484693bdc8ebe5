"""Finds the lit lamps of traffic signals. Their posts and heads are baked with the scene."""

from functools import cache, partial

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import EDGES, EDGES_OF, Tile
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.queries.signals import aspects
from ttdlike.render.movers.in_view import once_in
from ttdlike.render.raster.camera import Camera
from ttdlike.render.scene.markings import markings_of, post_at
from ttdlike.render.scene.parts import IN_SHEET
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.state.regulations import Control, controls_of
from ttdlike.world.world import World

_IN_SHEET = np.array([IN_SHEET[edge] for edge in EDGES])
_FIRST_LAMP = 4


@once_in(STEP_MILLIS, late_by=STEP_MILLIS // 10)
def lamps_in_view(world: World, camera: Camera) -> tuple[Floats, Ints, Ints]:
    """For each signal, the foot of its post, its road's type, and its lamp's picture."""
    xs, ys = area = camera.tiles_in_reach(world.tiles)
    x, y = np.nonzero(controls_of(world.tiles.regulation[area]) >= Control.SIGNALS.value)
    x, y = x + xs.start, y + ys.start
    seen = camera.sees(x, y, world.tiles.height[x, y])
    tiles = zip(x[seen].tolist(), y[seen].tolist(), strict=True)
    posts = np.concatenate([np.zeros((0, 7)), *map(world.cached(_Posts).of, tiles)])
    x, y, entry, road_type = posts[:, 3:].astype(np.intp).T
    shown = aspects(world, x, y, entry) if len(posts) else entry
    return posts[:, :3], road_type, _FIRST_LAMP + 4 * shown + _IN_SHEET[entry]


class _Posts:
    def __init__(self, world: World) -> None:
        self.of = cache(partial(self._of, world))

    @staticmethod
    def _of(world: World, tile: Tile) -> Floats:
        """For each post: its foot's x, y and z, and its tile's x, y, entry edge and road type."""
        state = world.tiles.get(tile)
        markings = markings_of(world, tile, state)
        corner = tile[0] * TILE, tile[1] * TILE, min(world.tiles.surface(tile)) * LEVEL
        rows = [
            (
                *np.add(corner, post_at(edge, markings, world.setup.left_hand)),
                *tile,
                edge,
                state.road.type,
            )
            for edge in EDGES_OF[markings.signals]
        ]
        return np.array(rows, float).reshape(-1, 7)
