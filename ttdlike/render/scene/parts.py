"""The sprites of one tile, sorted by how they are drawn."""

from typing import NamedTuple

from ttdlike.arrays import Floats
from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.geometry.projection import UP
from ttdlike.geometry.scale import LEVEL
from ttdlike.geometry.slopes import Corners
from ttdlike.render.raster.sprite import Sprite
from ttdlike.render.scene.sprite_cache import SpriteCache, SpriteRequest

# Sheets list directions as NE, SE, SW, NW.
IN_SHEET = {NE: 0, SE: 1, SW: 2, NW: 3}
# Below this zoom, wires and lamp posts would only be a haze, and nothing needs a depth.
DETAIL_ZOOM = 0.5


class Style(NamedTuple):
    see_through: bool = False
    by_owner: bool = False
    lamps_lit: bool = False


class Raised(NamedTuple):
    sprite: Sprite
    metres: float  # the height that the sprite's own depth is measured from


class Parts:
    """A tile's sprites, anchored at its north corner at the height of its lowest corner."""

    def __init__(self, sprites: SpriteCache) -> None:
        self.sprites = sprites
        self.flat: list[Sprite] = []
        self.standing: list[Raised] = []
        self.hanging: list[Raised] = []
        self.lights: list[Sprite] = []
        self.cuttings: list[Sprite] = []  # areas where the land is dug away, and so hides nothing
        self.is_tunnel = False  # then the land may hide a vehicle
        self.wires: Floats | None = None  # [span, start or end, xyz]
        self.frogs: Floats | None = None  # the same, for the castings where wires part or meet

    def raised(
        self, request: SpriteRequest, level: float, nudge: tuple[int, int] = (0, 0)
    ) -> list[Raised]:
        right, down = nudge[0], nudge[1] - round(level * LEVEL * UP * self.sprites.zoom)
        return [
            Raised(Sprite(surface, left + right, top + down, depth), level * LEVEL)
            for surface, left, top, depth in self.sprites.make(request)
        ]

    def stand(self, request: SpriteRequest, level: float) -> None:
        self.standing += self.raised(request, level)

    def light(self, request: SpriteRequest, level: float) -> None:
        """Switch on the lamps of something that stands."""
        self.lights += [each for each, _ in self.raised(request._replace(shining=True), level)]

    def lay(self, request: SpriteRequest, level: float) -> None:
        """Add a flat sprite. On a foundation it is drawn in order with the standing ones."""
        if self.standing:
            self.stand(request, level)
        else:
            self.flat += [sprite for sprite, _ in self.raised(request, level)]

    def found(self, land: Corners, surface: Corners) -> None:
        if surface != land:
            self.standing += [Raised(each, 0.0) for each in self.sprites.foundation(land, surface)]
