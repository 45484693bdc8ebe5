"""A see-through wash of colour over the land, tile by tile."""

from collections.abc import Callable, Sequence

import numpy as np
import pygame
from PIL import Image

from ttdlike.arrays import Ints
from ttdlike.geometry.projection import unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.graphics.sheets import Colour
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.sprite import to_surface
from ttdlike.world.state.tiles import Tiles

_PIXELS_PER_SAMPLE = 4
_ALPHA = 128
_CLOSE_UP_ALPHA = 96
_ROUNDS = 3


def wash(
    tiles: Tiles,
    camera: Camera,
    levels_in: Callable[[tuple[slice, slice]], Ints],
    colours: Sequence[Colour],
) -> pygame.Surface:
    """For the whole screen. Level 0 is clear, and the others go round `colours`."""
    u, v = (
        start
        + (np.arange(-(-side // _PIXELS_PER_SAMPLE), dtype=np.float32) + 0.5) * _PIXELS_PER_SAMPLE
        for start, side in zip(camera.origin, camera.size, strict=True)
    )
    # Each guess at the height gives a nearer tile, and so a better guess.
    z = np.zeros((len(v), len(u)), np.float32)
    for _ in range(_ROUNDS):
        exact = [at / TILE for at in unproject(u[None], v[:, None], z, camera.zoom)]
        x, y = (at.astype(np.intp).clip(0, tiles.size - 1) for at in exact)
        z = (tiles.height[x, y] + tiles.height[x + 1, y + 1]) * np.float32(LEVEL / 2)
    left, top = int(x.min()), int(y.min())
    levels = levels_in(np.s_[left : int(x.max()) + 1, top : int(y.max()) + 1]).astype(np.intp)
    alpha = _ALPHA if camera.zoom < 2 else _CLOSE_UP_ALPHA
    paint = np.array([(*colour, alpha) for colour in colours], np.uint8)[
        (levels - 1) % len(colours)
    ]
    paint[levels == 0, 3] = 0
    pixels = paint[x - left, y - top]
    pixels[(abs(exact[0] - x - 0.5) > 0.5) | (abs(exact[1] - y - 0.5) > 0.5), 3] = 0
    return pygame.transform.scale_by(to_surface(Image.fromarray(pixels)), _PIXELS_PER_SAMPLE)
