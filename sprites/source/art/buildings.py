"""One sheet for each kind of building in each period, with a row for each of its designs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from zlib import crc32

import numpy as np

from sprites.source.model import Model, Part
from sprites.source.paints import CHANNELS, TINT
from sprites.source.picture import Frame, Picture
from sprites.source.scenery import render_tile, tile_frame
from sprites.source.sheet import Sheet
from sprites.source.town import (
    Design,
    apartments,
    civic,
    colleges,
    cottages,
    houses,
    offices,
    parks,
    shops,
    stadium,
    terraces,
    works,
)
from sprites.source.town.periods import nineties, postwar, present, seventies
from ttdlike.geometry.scale import TILE
from ttdlike.packs.native.conditions import Condition

# Each kind's oldest designs, and the headroom that they need in metres.
_KINDS = {
    "cottage": (cottages.DESIGNS, 8),
    "house": (houses.DESIGNS, 12),
    "terrace": (terraces.DESIGNS, 13),
    "flats": (apartments.FLATS, 16),
    "tower": (apartments.TOWERS, 22),
    "shop": (shops.DESIGNS, 13),
    "office": (offices.DESIGNS, 17),
    "school": (civic.SCHOOLS, 11),
    "college": (colleges.DESIGNS, 13),
    "works": (works.DESIGNS, 17),
    "hall": (civic.HALLS, 21),
    "park": (parks.DESIGNS, 8),
}
_PERIODS = {
    1945: postwar.DESIGNS,
    1970: seventies.DESIGNS,
    1990: nineties.DESIGNS,
    2005: present.DESIGNS,
}
_STADIUM_FRAME = tile_frame(14)
# The turns that bring a design's front to the NE, SE, SW and NW.
_FACINGS = (180, 90, 0, 270)
_LAMPS = (0, 0, 0.45, 0.8, 1, 1)


def sheets() -> list[Sheet]:
    return [
        *(_sheet(kind, designs, tile_frame(room)) for kind, (designs, room) in _KINDS.items()),
        *(
            _later_sheet(kind, designs, year)
            for year, kinds in _PERIODS.items()
            for kind, designs in kinds.items()
        ),
        Sheet(
            "building_stadium",
            "building",
            _STADIUM_FRAME,
            len(stadium.QUARTERS),
            _draw_stadium,
            ("stadium",),
            masked=True,
        ),
    ]


def _later_sheet(kind: str, designs: Sequence[Design], year: int) -> Sheet:
    """The manifest lists sheets by name, so each period overrides those before it."""
    sheet = _sheet(kind, designs, tile_frame(_KINDS[kind][1]))
    when = (Condition(built_from=year),)
    return replace(sheet, name=f"{sheet.name}_{year}", when=when, indexed=True)


def _draw_stadium(index: int) -> Picture:
    return render_tile(stadium.quarter(index), _STADIUM_FRAME)


def _sheet(kind: str, designs: Sequence[Design], frame: Frame) -> Sheet:
    draw = partial(_draw, kind, designs, frame)
    count = len(_FACINGS) * len(designs)
    return Sheet(f"building_{kind}", "building", frame, count, draw, (kind,), masked=True)


def _draw(kind: str, designs: Sequence[Design], frame: Frame, index: int) -> Picture:
    row, facing = divmod(index, len(_FACINGS))
    model = designs[row](np.random.default_rng([crc32(kind.encode()), row]))
    lamps = np.random.default_rng(index).choice(_LAMPS, len(model.parts))
    model = Model(tuple(map(_lit, model.parts, lamps)))
    return render_tile(model.turned(_FACINGS[facing], (TILE / 2, TILE / 2)), frame)


def _lit(part: Part, lamp: float) -> Part:
    """A building's mask is its light at night, and each pane of glass is a part of its own."""
    if not callable(surface := part.surface):
        return part
    dimmer = np.where(np.arange(CHANNELS) == TINT, lamp, 1)
    return replace(part, surface=lambda points, normals: surface(points, normals) * dimmer)
