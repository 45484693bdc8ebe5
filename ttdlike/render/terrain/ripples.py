"""Wavelets that rise, drift and fade on the water, and surf along the shore."""

from functools import cache

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.world.chance import roll

_PHASES, _MILLIS_A_PHASE = 24, 130
_LEAST_ZOOM = 0.5
# The spacing, in pixels, of the spots that are tried for a ripple.
_OPEN_WATER_PITCH, _SURF_PITCH = 40, 10
_SURF = 0.66, 0.74  # in wetness
_STRENGTH = 13, 19  # of open water and of surf, as alpha for each eighth of daylight


def find_ripples(area: pygame.Rect, zoom: float, wetness: Floats) -> Ints:
    """The ripples within a chunk, as [ripple, (x, y, phase, is surf)]."""
    found = [np.zeros((0, 4), int)]
    for is_surf, pitch in enumerate(
        (_OPEN_WATER_PITCH, _SURF_PITCH) if zoom >= _LEAST_ZOOM else ()
    ):
        if wetness.max() < _SURF[0]:
            break
        # The spots are fixed on the map, so they do not depend on how it is cut into chunks.
        column, row = np.mgrid[
            area.left // pitch : area.right // pitch + 1,
            area.top // pitch : area.bottom // pitch + 1,
        ].reshape(2, -1)
        luck = roll(pitch * pitch * _PHASES, "ripple", column, row)
        x, y = (
            column * pitch + luck % pitch - area.left,
            row * pitch + luck // pitch % pitch - area.top,
        )
        inside = (x >= 0) & (x < area.width) & (y >= 0) & (y < area.height)
        x, y, phase = x[inside], y[inside], luck[inside] // pitch**2
        wet = wetness[y * len(wetness) // area.height, x * len(wetness) // area.height]
        kept = (wet > _SURF[0]) & (wet < _SURF[1]) if is_surf else wet > _SURF[1] + 0.1
        # Surf comes in all along a shore at about the same time.
        phase = (x + area.left) // int(24 * zoom) + phase // 8 if is_surf else phase
        found.append(np.stack([x, y, phase, x * 0 + is_surf], 1)[kept])
    return np.concatenate(found)


def draw_ripples(
    screen: pygame.Surface, ripples: Ints, zoom: float, millis: int, shade: int
) -> None:
    """`shade` is from 0 at night to 255 by day."""
    pictures = _pictures(zoom, shade // 32)
    x, y, phase, is_surf = ripples.T
    chosen = (phase + millis // _MILLIS_A_PHASE) % _PHASES + is_surf * _PHASES
    corners = np.stack([x - pictures[0].width // 2, y - pictures[0].height // 2], 1).tolist()
    screen.fblits(zip(map(pictures.__getitem__, chosen.tolist()), corners, strict=True))


@cache
def _pictures(zoom: float, brightness: int) -> list[pygame.Surface]:
    size = round(8 * zoom + 10), round(1.5 * zoom + 4)
    across, down = (np.linspace(-1, 1, side) for side in size)
    pictures = []
    for is_surf, phase in np.ndindex(2, _PHASES):
        age = phase / _PHASES
        along = (across[:, None] - (age - 0.5) * 0.7) / 0.65
        crest = down - (0.5 - age) * 0.8 - 0.3 * along**2
        alpha = (1 - along**2).clip(0) * np.exp(
            -((crest * size[1] / (1.6 + is_surf * zoom * 0.6)) ** 2)
        )
        picture = pygame.Surface(size, pygame.SRCALPHA)
        picture.fill((236, 248, 255))
        strength = np.sin(np.pi * age) ** 2 * (brightness + 1) * _STRENGTH[is_surf]
        pygame.surfarray.pixels_alpha(picture)[:] = alpha * strength
        pictures.append(picture)
    return pictures
