"""The map window. A click on it goes there."""

import pygame

from ttdlike.render.overview import map_point, overview, picture_point
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Window
from ttdlike.ui.kit.widgets import Canvas, Widget
from ttdlike.ui.session import Session
from ttdlike.world.world import World

_SIZE = 384, 192


def _pictures(_: World) -> dict[tuple[tuple[int, int], bool], pygame.Surface]:
    return {}


class MapWindow(Window):
    home = (0.0, 1.0)
    title = "Map"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._area = pygame.Rect((0, 0), _SIZE)

    def content(self) -> Widget:
        return Canvas(_SIZE, self._paint, name="overview", action=self._go)

    def _paint(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        session, world = self._session, self._session.world
        self._area = area
        key, pictures = (area.size, session.view.chunks.style.by_owner), world.cached(_pictures)
        if key not in pictures:
            pictures[key] = overview(world, *key)
        screen.blit(pictures[key], area)
        if middle := session.tile_in_the_middle():
            across, down = picture_point(world, middle)
            scale = area.width / (world.size * 64 * session.camera.zoom)
            seen = pygame.Rect(0, 0, *(max(5, side * scale) for side in session.camera.size))
            seen.center = (
                area.left + round(across * area.width),
                area.top + round(down * area.height),
            )
            pygame.draw.rect(screen, theme.TEXT, seen.clip(area), 1)

    def _go(self) -> None:
        session, area = self._session, self._area
        u, v = session.desktop.pointer
        x, y = map_point(session.world, (u - area.left) / area.width, (v - area.top) / area.height)
        if session.world.tiles.contains(tile := (int(x // 1), int(y // 1))):
            session.look_at(tile)
