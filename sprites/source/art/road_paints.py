"""Surfaces and markings that roads and stops share. All of them repeat once a tile."""

import numpy as np

from sprites.source.noise import smooth, speckle
from sprites.source.paints import OPACITY, brighten, mix, paint
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

TARMAC = paint("#6a6e75")
FLAGSTONE = paint("#b9b5a8")
TOWN_FLAGSTONE = paint("#b9b2a0")
WHITE_LINE = paint("#f4f1e6")
_KERBSTONE = paint("#dcd8cc")
_KERB_FACE = paint("#48474a")
_KERB_WIDTH = 0.32
KERB_HEIGHT = 0.2
PAVEMENT_EDGE = 6.8
# Neighbours overlap by this much, so that no grass shows between them when they are reduced.
BLEED = 0.35
# About one sample's width: edges fade over it, so that they need little supersampling.
_FEATHER = 0.09


def blotches(x: Floats, y: Floats, per_tile: int, seed: int = 0) -> Floats:
    """Noise from -1 to 1."""
    noise: Floats = smooth(x * per_tile / TILE, y * per_tile / TILE, seed, per_tile) * 2 - 1
    return noise


def under(values: Floats, limit: Floats | float) -> Floats:
    """1 where a distance is below `limit`, fading quickly to 0 above it."""
    cover: Floats = np.clip((limit - values) / _FEATHER + 0.5, 0, 1)
    return cover


def stripe(values: Floats, centre: Floats | float, width: float) -> Floats:
    return under(abs(values - centre), width / 2)


def cut_out(paints: Floats, cover: Floats) -> Floats:
    """Fade the opacity alone, so that edges keep their colour."""
    faded = paints.copy()
    faded[:, OPACITY] *= cover
    return faded


def tarmac(x: Floats, y: Floats, colour: Floats = TARMAC, roughness: float = 1.0) -> Floats:
    grain = 0.012 * blotches(x, y, 7) + 0.02 * blotches(x, y, 64, seed=1)
    return brighten(colour, 1 + roughness * grain)


def slabs(x: Floats, y: Floats, colour: Floats, size: float) -> Floats:
    joints = np.maximum(stripe(x % size, 0.06, 0.12), stripe(y % size, 0.06, 0.12))
    shade = speckle(x % TILE / size, y % TILE / size)
    return brighten(colour, 0.97 + 0.06 * shade - 0.09 * joints)


def with_kerb(road: Floats, pavement: Floats, beyond: Floats, beyond_nearer: Floats) -> Floats:
    """Join two surfaces by a kerb that looks raised, though it is painted flat.

    `beyond_nearer` is the distance past the kerb of a point a little nearer the viewer: where that
    is on the road, the kerb's face shows.
    """
    gutter = brighten(road, 1 - 0.1 * np.clip(1 + beyond / 0.45, 0, 1))
    top = mix(pavement, _KERBSTONE, under(np.minimum(beyond, beyond_nearer), _KERB_WIDTH))
    return mix(mix(top, _KERB_FACE, under(beyond_nearer, 0)), gutter, under(beyond, 0))
