"""The winter pack: the base pack's land, plants and buildings, under snow."""

from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from sprites.source.picture import Picture
from sprites.source.sheet import Sheet
from sprites.source.snow import snowing

_SNOWED_ON = ("building", "trees", "hedge", "field", "depot", "furniture")
# What each texture's mean becomes, and how much of its grain stays.
_GROUND = {
    "grass": ((246, 250, 255), 0.3),
    "meadow": ((236, 240, 246), 0.6),
    "rock": ((196, 202, 214), 1.2),
    "sand": ((214, 230, 244), 0.5),
    "water": ((92, 128, 160), 0.8),
}


def sheets(summer: list[Sheet]) -> list[Sheet]:
    return [
        replace(sheet, draw=partial(_frozen if sheet.fills_cell else _snowy, sheet), indexed=True)
        for sheet in summer
        if sheet.group in (*_SNOWED_ON, "ground")
    ]


def _snowy(sheet: Sheet, index: int) -> Picture | Image.Image | None:
    with snowing():
        return sheet.draw(index)


def _frozen(sheet: Sheet, index: int) -> Image.Image:
    texture, (colour, grain) = sheet.draw(index), _GROUND[sheet.serves[0]]
    assert isinstance(texture, Image.Image)
    light = np.asarray(texture.convert("L"), float)[..., None]
    return Image.fromarray((colour + (light - light.mean()) * grain).clip(0, 255).astype(np.uint8))
