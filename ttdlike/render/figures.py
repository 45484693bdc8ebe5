"""Sprites, with depth, for things that are drawn afresh every frame."""

import math
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.packs.art import Art
from ttdlike.packs.headings import HEADINGS, PITCHES
from ttdlike.packs.sheets import Colour, Picture
from ttdlike.render import depth
from ttdlike.render.sprite import Sprite

_PITCH_STEP = 0.1
_HALF_WIDTH, _ROOF = 1.25, 3.1
# Keeps wheels and shadows in front of the foundation that they stand on.
_ROAD_CLEARANCE = 0.6
_MOST_KEPT = 8_000


class Figure(NamedTuple):
    sprite: Sprite
    # Like the sprite's depth, but for shadows and edges too, which can be hidden but cannot hide.
    reach: Ints


class Body(NamedTuple):
    key: str
    length_mm: int
    stand_in: str = ""
    colour: Colour | None = None


class Figures:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._kept: dict[tuple[object, ...], Figure] = {}

    def vehicles(self, bodies: list[Body], headings: Floats, zoom: float) -> list[Figure]:
        x, y, z = headings.T
        turn = np.round(np.arctan2(y, x) / math.tau * HEADINGS).astype(int) % HEADINGS
        pitch = np.round(z / np.hypot(x, y) / _PITCH_STEP).astype(int) + PITCHES // 2
        frames = pitch.clip(0, PITCHES - 1) * HEADINGS + turn
        return [
            self._kept.get((zoom, body, frame)) or self._vehicle(zoom, body, frame)
            for body, frame in zip(bodies, frames.tolist(), strict=True)
        ]

    def upright(self, group: str, number: int, zoom: float) -> Figure:
        """Something slim that is anchored at its foot."""
        sheet = self._art.sheet(group)
        assert sheet is not None
        key = zoom, group, number % len(sheet)
        if key in self._kept:
            return self._kept[key]
        picture = sheet.picture(number % len(sheet), zoom)
        # As if it were a flat cut-out that faces the viewer.
        heights = depth.of_box(picture, zoom, np.array([[1.0, 1.0, 0.0]]), np.array([0.5]))
        return self._keep(key, picture, heights + _ROAD_CLEARANCE)

    def _vehicle(self, zoom: float, body: Body, frame: int) -> Figure:
        sheet = self._art.sheet("vehicle", body.key, like=body.stand_in)
        assert sheet is not None
        picture = sheet.picture(frame, zoom, body.colour)
        pitch, turn = divmod(frame, HEADINGS)
        angle = turn / HEADINGS * math.tau
        ahead = np.array([math.cos(angle), math.sin(angle), (pitch - PITCHES // 2) * _PITCH_STEP])
        ahead /= np.linalg.norm(ahead)
        right = np.array([math.sin(angle), -math.cos(angle), 0.0])
        faces = np.stack([ahead, -ahead, right, -right, np.cross(right, ahead)])
        half_length = body.length_mm / 2000
        distances = np.array([half_length, half_length, _HALF_WIDTH, _HALF_WIDTH, _ROOF])
        heights = np.maximum(depth.of_box(picture, zoom, faces, distances), _ROAD_CLEARANCE)
        return self._keep((zoom, body, frame), picture, heights)

    def _keep(self, key: tuple[object, ...], picture: Picture, heights: Floats) -> Figure:
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        sprite = Sprite.of(picture, depth.stored(heights, depth.solid_pixels(picture)))
        # Nothing needs to hide a pixel that is clear anyway.
        clear = np.asarray(picture.image.getchannel("A")) == 0
        reach = depth.stored(np.where(clear, np.inf, heights), np.ones_like(clear))
        self._kept[key] = Figure(sprite, reach)
        return self._kept[key]
