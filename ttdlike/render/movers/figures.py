"""Makes the sprites, with depth, for things that are drawn afresh every frame."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from ttdlike.arrays import Floats, Ints
from ttdlike.content.models import MOST_SECTIONS, Model, section_key, sheets_for_sections
from ttdlike.geometry.projection import project, unproject
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.headings import HEADINGS, PITCH_STEP, PITCHES, axes_of
from ttdlike.packs.graphics.sheets import Picture, Sheet
from ttdlike.render.movers.atlas import Figure
from ttdlike.render.raster import depth

# Metres.
HALF_WIDTH, _ROOF = 1.25, 3.1
# Keeps wheels and shadows in front of the foundation that they stand on.
_ROAD_CLEARANCE = 0.6
_BEAM_LENGTH, _LAMP_ASIDE, _LAMP_HEIGHT = 9.0, 0.65, 0.8
_GLOW_PIXELS, _GLOW_GAIN = 1.3, 2.2  # the blur is at 1x
_BLACK = 0, 0, 0
_HEADLAMP, _TAIL_LAMP = (255, 242, 190), (255, 50, 36)


class Body(NamedTuple):
    key: str
    length_mm: int
    stand_in: str = ""


def frames_of(headings: Floats) -> Ints:
    x, y, z = headings.T.astype(np.float32, order="C")
    turn = np.rint(np.arctan2(y, x) * (HEADINGS / math.tau)).astype(int) & HEADINGS - 1
    pitch = np.rint(z / np.sqrt(x * x + y * y) / PITCH_STEP).astype(int) + PITCHES // 2
    frames: Ints = pitch.clip(0, PITCHES - 1) * HEADINGS + turn
    return frames


def body_of(art: Art, model: Model, section: int) -> Body:
    """A save may hold a GRF's model with fewer sections than it now has. It keeps its ends."""
    count = sheets = len(model.bodies)
    most = count if model.like else MOST_SECTIONS
    while sheets < most and art.sheet("vehicle", section_key(model.key, sheets)):
        sheets += 1
    key = section_key(model.key, sheets_for_sections(count, sheets)[section])
    return Body(key, model.bodies[section][1], model.stand_ins[section])


def vehicle(sheet: Sheet, length_mm: int, zoom: float, frame: int) -> Figure:
    """It is painted as it is drawn, so one figure serves every line."""
    picture, (ahead, right) = sheet.picture(frame, zoom), axes_of(frame)
    faces = np.stack([ahead, -ahead, right, -right, np.cross(right, ahead)])
    half_length = length_mm / 2000
    distances = np.array([half_length, half_length, HALF_WIDTH, HALF_WIDTH, _ROOF])
    heights = np.maximum(depth.of_box(picture, zoom, faces, distances), _ROAD_CLEARANCE)
    # For short vehicles, and at distant zooms, drawing from back to front is good enough.
    hides = zoom >= 2 and half_length > 3
    return Figure(picture, heights, hides, in_black=sheet.picture(frame, zoom, _BLACK))


def upright(sheet: Sheet, zoom: float, number: int) -> Figure:
    """A figure for something slim that is anchored at its foot, such as a person or a barrier."""
    return _cut_out(sheet.picture(number, zoom), zoom)


def signal_lamp(sheet: Sheet, zoom: float, number: int, glows: bool) -> Figure:
    """A lit lamp, anchored at the foot of its post."""
    picture = sheet.picture(number, zoom)
    if glows:
        blur = _GLOW_PIXELS * zoom
        (image, left, top), margin = picture, math.ceil(3 * blur)
        lamp = image.crop((-margin, -margin, image.width + margin, image.height + margin))
        glow = image.resize((1, 1), Image.Resampling.BOX).resize(lamp.size)
        spread = lamp.getchannel("A").filter(ImageFilter.GaussianBlur(blur))
        glow.putalpha(spread.point(lambda alpha: alpha * _GLOW_GAIN))
        picture = Picture(Image.alpha_composite(glow, lamp), left - margin, top - margin)
    return _cut_out(picture, zoom)._replace(shines=True)


def _cut_out(picture: Picture, zoom: float) -> Figure:
    # Its depth is that of a flat cut-out facing the viewer.
    heights = depth.of_box(picture, zoom, np.array([[1.0, 1.0, 0.0]]), np.array([0.5]))
    return Figure(picture, heights + _ROAD_CLEARANCE)


def lamps(zoom: float, frame: int, front: bool) -> Figure:
    """A vehicle's headlamps or tail lamps, anchored on the road under that end of it."""
    ahead, right = axes_of(frame)
    reach = math.ceil(project(0.0, 1.5 * _BEAM_LENGTH, 0.0, zoom)[0])
    v, u = np.indices((2 * reach, 2 * reach)) + 0.5 - reach
    x, y = unproject(u, v, np.zeros(1), zoom)
    along, aside = x * ahead[0] + y * ahead[1], x * right[0] + y * right[1]
    spread = (1 - (aside / (1.0 + 0.2 * along.clip(0))) ** 2).clip(0)
    light = 0.42 * spread * (1 - along / _BEAM_LENGTH).clip(0) * along.clip(0, 1) * front
    heights = np.full(light.shape, _ROAD_CLEARANCE) + (along * ahead[2]).clip(0)
    for side in (-_LAMP_ASIDE, _LAMP_ASIDE):
        at = project(right[0] * side, right[1] * side, _LAMP_HEIGHT, zoom)
        glare = 1.5 * np.exp(-((u - at[0]) ** 2 + (v - at[1]) ** 2) / (0.2 + 0.28 * zoom) ** 2 / 2)
        light, heights = light + glare, np.where(glare > 0.1, _LAMP_HEIGHT + 0.5, heights)
    image = Image.new("RGBA", light.shape, _HEADLAMP if front else _TAIL_LAMP)
    image.putalpha(Image.fromarray((light.clip(0, 1) * 255).astype(np.uint8)))
    left, top, right_edge, bottom = box = image.getbbox() or (0, 0, 1, 1)
    picture = Picture(image.crop(box), left - reach, top - reach)
    return Figure(picture, heights[top:bottom, left:right_edge], shines=True)
