"""A whole vehicle seen from the side, for lists."""

import math

from PIL import Image, ImageDraw

from ttdlike.content.models import Model
from ttdlike.geometry.projection import ACROSS, UP
from ttdlike.geometry.scale import WIRE_HEIGHT
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.headings import FRAME_OF_VIEW
from ttdlike.packs.graphics.sheets import Colour
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.movers.wardrobe import dress_of

_ZOOM = 4
_HEADING_EAST = FRAME_OF_VIEW[2]
_PIXELS_A_METRE = math.sqrt(2) * ACROSS * _ZOOM
_MARGIN, _GROUND, _HEIGHT = 80, 96, 128
_POLE_COLOUR, _POLE_WIDTH = (24, 26, 30), 2


def portrait(art: Art, model: Model, colour: Colour, facts: TileFacts) -> Image.Image:
    """It heads to the right. All models are drawn to one scale."""
    nose = _MARGIN + model.length_mm / 1000 * _PIXELS_A_METRE
    image, middles = Image.new("RGBA", (round(nose) + _MARGIN, _HEIGHT)), []
    for section, (_, length_mm) in enumerate(model.bodies):
        length = length_mm / 1000 * _PIXELS_A_METRE
        middles.append(round(nose - length / 2))
        dress = dress_of(art, model, section, facts)
        picture, left, top = dress.sheet.picture(_HEADING_EAST, _ZOOM, dress.colour or colour)
        image.alpha_composite(picture, (middles[-1] + left, _GROUND + top))
        nose -= length
    if (poles := model.poles) and poles.drawn:
        carrier = min(poles.section or len(middles), len(middles)) - 1
        foot = middles[carrier] - poles.base_behind_middle * _PIXELS_A_METRE
        trail = math.sqrt(max(poles.length**2 - (WIRE_HEIGHT - poles.base_height) ** 2, 0))
        base = foot, _GROUND - poles.base_height * UP * _ZOOM
        tip = foot - trail * _PIXELS_A_METRE, _GROUND - WIRE_HEIGHT * UP * _ZOOM
        ImageDraw.Draw(image).line([base, tip], _POLE_COLOUR, _POLE_WIDTH)
    return image.crop(image.getbbox() or (0, 0, 1, 1))
