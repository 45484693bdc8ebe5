"""Square pictures for buttons, from the sheets of a game's packs."""

import pygame

from ttdlike.packs.graphics.art import Art
from ttdlike.render.raster.reshape import squared
from ttdlike.render.raster.sprite import to_surface


class Icons:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._made: dict[tuple[str, str, int], pygame.Surface | None] = {}

    def get(self, group: str, name: str, number: int = 0, like: str = "") -> pygame.Surface | None:
        key = group, name, number
        if key not in self._made:
            sheet = self._art.sheet(group, name, like=like)
            self._made[key] = to_surface(squared(sheet.picture(number, 4), 64)) if sheet else None
        return self._made[key]
