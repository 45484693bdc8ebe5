"""A bare sandbox map, on which a pack's things are set up and photographed."""

import pygame

from ttdlike.app.games import new_game
from ttdlike.commands.command import Command
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.library import Library
from ttdlike.render.raster.camera import Camera
from ttdlike.render.view import MapView
from ttdlike.world.state.tiles import MIN_SIZE
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

YEAR = 2000
_MIDDLE, _GROUND = 24, 1

Point = tuple[float, float, float]


def site(x: int, y: int) -> Tile:
    """A tile, counted from far enough inside the map that no picture shows its edge."""
    return _MIDDLE + x, _MIDDLE + y


def above(x: float, y: float, metres: float = 0) -> Point:
    """The point over a place on the flat, counted in tiles as for `site`."""
    return (_MIDDLE + x) * TILE, (_MIDDLE + y) * TILE, _GROUND * LEVEL + metres


class Stage:
    def __init__(self, library: Library, art: Art) -> None:
        setup, bare = Setup(MIN_SIZE, year=YEAR, sandbox=True), Landscape(towns=0, flat=True)
        self.world = new_game(setup, bare, library).world
        self._view, self._art = MapView(self.world, art), art

    def use_art(self, art: Art) -> None:
        if art is not self._art:
            self._art = art
            self._view.use_art(art)

    def build(self, *commands: Command) -> None:
        """What a road type does not allow is left out of the scene."""
        for command in commands:
            command.execute(self.world)

    def raise_mound(self, first: Tile, last: Tile, levels: int) -> None:
        """Raise a rectangle of tiles, with slopes all round it."""
        (left, top), (right, bottom) = site(*first), site(*last)
        for level in range(1, levels + 1):
            spread = levels - level
            corners = self.world.tiles.height[
                left - spread : right + spread + 2, top - spread : bottom + spread + 2
            ]
            corners[:] = corners.clip(_GROUND + level)

    def photograph(self, point: Point, zoom: int, size: tuple[int, int]) -> pygame.Surface:
        camera, picture = Camera(size, float(zoom)), pygame.Surface(size, depth=32)
        camera.look_at_point(*point)
        self._view.draw(picture, camera)
        return picture
