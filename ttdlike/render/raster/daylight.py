"""The colour of the light through the day."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.packs.graphics.sheets import Colour
from ttdlike.world.clock import DAY, EVENING, NIGHT

WHITE = 255, 255, 255
LAMPLIGHT = 255, 184, 84
# A change of light costs a pass over every chunk, so it comes in steps.
_SECONDS_A_STEP, _LARGEST_STEP = 4, 16
# By second of the day: red, green, blue, and how brightly lamps show.
_LIGHT = {
    EVENING - 150: (*WHITE, 0),
    EVENING - 20: (255, 226, 186, 0),
    EVENING + 70: (204, 156, 150, 170),
    EVENING + 170: (96, 104, 156, 255),
    NIGHT + 110: (84, 94, 146, 255),
    DAY - 60: (206, 176, 184, 110),
    DAY - 25: (250, 232, 216, 0),
    DAY - 1: (*WHITE, 0),
}


class Light(NamedTuple):
    tint: Colour = WHITE
    lamps: int = 0  # of 255

    @property
    def on_vehicles(self) -> Colour:
        """The tint for vehicles. It is lighter: they use lit streets, and must be easy to see."""
        red, green, blue = (part + (255 - part) * self.lamps // 640 for part in self.tint)
        return red, green, blue

    def is_a_step_from(self, other: "Light") -> bool:
        pairs = zip((*self.tint, self.lamps), (*other.tint, other.lamps), strict=True)
        return self != other and max(abs(one - another) for one, another in pairs) <= _LARGEST_STEP


@lru_cache(2)
def lamp_palette(brightness: int) -> list[pygame.Color]:
    """The colour that lamps add, for each of 256 strengths."""
    colours = np.outer(np.arange(256), LAMPLIGHT) * brightness // 255**2
    return list(map(pygame.Color, colours.tolist()))


def light_at(second: int) -> Light:
    return _light_from(second % DAY // _SECONDS_A_STEP * _SECONDS_A_STEP)


@cache
def _light_from(now: int) -> Light:
    parts = zip(*_LIGHT.values(), strict=True)
    red, green, blue, lamps = (int(np.interp(now, list(_LIGHT), part)) for part in parts)
    return Light((red, green, blue), lamps)
