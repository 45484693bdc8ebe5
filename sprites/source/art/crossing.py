"""What bridges and tunnels share.

Both are modelled along x, with the near side at +y and any high ground at x = 0, and are then
mirrored into place. Unlike turning, that keeps the near side near.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from sprites.source.art import avenue, neighbours, roads
from sprites.source.art.road_layout import HALF, ROAD_ORDER
from sprites.source.art.road_paints import PAVEMENT_EDGE
from sprites.source.model import Model
from sprites.source.noise import smooth, speckle
from sprites.source.paints import brighten, mix, paint
from ttdlike.arrays import Floats
from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.geometry.scale import KERB, LEVEL, TILE

STRAIGHT, SLOPE = ROAD_ORDER[1], ROAD_ORDER[11]
BRIDGE_ORDER = (*ROAD_ORDER[:2], *ROAD_ORDER[11:15])
# The low edge of each ramp, and the open edge of each tunnel mouth.
LOW_EDGES = (SW, NW, NE, SE)

# Whole numbers of stones fit a tile, and an even number of courses a level, to keep the bond.
_STONE_LENGTH, _COURSE = TILE / 14, LEVEL / 6


class Width(NamedTuple):
    """Metres from the centre line to the kerb, and to the outside of the pavement."""

    kerb: float
    edge: float

    @property
    def far(self) -> float:
        return HALF - self.edge

    @property
    def near(self) -> float:
        return HALF + self.edge


TWO_LANES, FOUR_LANES = Width(KERB, PAVEMENT_EDGE), Width(avenue.HALF_WIDTH, 8.9)


class Surfacing(NamedTuple):
    suffix: str
    serves: tuple[str, ...]
    style: roads.Style
    width: Width = TWO_LANES


TARRED = Surfacing("", (), partial(roads.street, roads.pavement, False))
RAILED = Surfacing("_tram", neighbours.RAILED, partial(roads.street, roads.pavement, True))
HIGHWAY = Surfacing("_highway", roads.HIGHWAYS, roads.highway)
DIRT = Surfacing("_dirt", ("DIRT",), roads.dirt)
AVENUE = Surfacing("_avenue", avenue.LABELS, avenue.surface, FOUR_LANES)


def towards(edge: int, model: Model) -> Model:
    """Mirror a model so that its +x end lies on `edge`."""
    if edge in (NE, NW):
        model = model.scaled(-1, 1, 1).moved(TILE)
    return model.transformed(np.eye(4)[[1, 0, 2, 3]]) if edge in (NW, SE) else model


def ashlar(points: Floats, normals: Floats) -> Floats:
    """Pale stone in level courses."""
    x, y, z = points.T
    along = np.where(abs(normals[:, 0]) > 0.5, y, x)
    course = z % LEVEL / _COURSE
    stone = along / _STONE_LENGTH + np.floor(course) / 2
    colour = mix(paint("#cfc0a0", glow=0.15), paint("#e9ddc0", glow=0.15), speckle(stone, course))
    joint = (course % 1 < 0.17) | (stone % 1 < 0.09)
    return brighten(colour, np.where(joint, 0.8, 1) * (0.96 + 0.08 * smooth(along * 3, course * 2)))


def coping(points: Floats, _normals: Floats) -> Floats:
    """The paler stone that caps and trims a wall."""
    x, y, z = points.T
    return brighten(paint("#efe6cf", glow=0.15), 0.95 + 0.07 * smooth(x * 2 + z, y * 2 + z))
