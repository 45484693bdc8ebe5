"""Lights up the places where trips were given up."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.language import tr
from ttdlike.queries.travel.reasons import Hotspot
from ttdlike.ui.kit import theme
from ttdlike.ui.overlays.marks import draw_strokes, is_on_screen
from ttdlike.ui.session import Session

_LIGHT = (255, 30, 150)  # no roof, road or field has this colour
_SMALLEST_RADIUS, _LARGEST_RADIUS = 3, 22


def draw_lights(screen: pygame.Surface, session: Session, places: Ints, trips: Ints) -> None:
    """Draw a disc on each place, with an area that grows with its trips."""
    world, camera = session.world, session.view.camera
    x, y = np.divmod(places, world.size)
    level = world.tiles.height[x, y].astype(int)
    u, v = camera.to_screen((x + 0.5) * TILE, (y + 0.5) * TILE, level * LEVEL + 3)
    radii = (np.sqrt(trips * camera.zoom) * 5 + 1.5).clip(_SMALLEST_RADIUS, _LARGEST_RADIUS)
    radii = (radii * session.desktop.theme.scale).astype(int)
    lights = np.stack([radii, u - radii, v - radii], 1)[camera.sees(x, y, level)].astype(int)
    screen.fblits((_light(radius), (left, top)) for radius, left, top in lights.tolist())


def label_spots(
    screen: pygame.Surface, session: Session, spots: Sequence[Hotspot], chosen: Hotspot
) -> None:
    """Number the spots as in the list, and join the chosen one to its other end if it has one."""
    tiles, camera, look = session.world.tiles, session.view.camera, session.desktop.theme
    if chosen.other_end:
        ends = np.array([camera.tile_centre(tiles, end) for end in (chosen.tile, chosen.other_end)])
        draw_strokes(screen, [ends], _LIGHT, look.px(3))
    for number, spot in enumerate(spots, 1):
        if is_on_screen(session, spot.tile):
            text, ink, plate = str(number), theme.TEXT, theme.ALARM
            if spot is chosen:
                text = tr("{rank}: {trips:,} gave up", rank=number, trips=spot.trips)
                ink, plate = theme.EDGE, theme.ACTIVE
            u, v = camera.tile_centre(tiles, spot.tile)
            session.desktop.board.put(look.text(text, ink), plate, midtop=(u, v + look.px(8)))


@lru_cache(maxsize=64)
def _light(radius: int) -> pygame.Surface:
    large, middle = pygame.Surface((8 * radius,) * 2, pygame.SRCALPHA), (4 * radius,) * 2
    large.fill((*theme.TEXT, 0))
    pygame.draw.circle(large, theme.TEXT, middle, 4 * radius)
    pygame.draw.circle(large, (*_LIGHT, 225), middle, 4 * radius - 5)
    return pygame.transform.smoothscale_by(large, 1 / 4)
