"""Trees, bushes and hedges, made of thousands of single leaves round a dark core.

Each leaf is lit as if it lay on the surface of its clump and of the whole crown, which gives
a plant both a clear form and a broken texture.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sprites.source.model import Model, Part, join
from sprites.source.paints import mix, paint
from sprites.source.shapes import Point, box, cylinder, ellipsoid
from ttdlike.arrays import Floats


class Foliage(NamedTuple):
    shade: Floats
    light: Floats


OAK = Foliage(paint("#214c24"), paint("#88c042"))
LIME = Foliage(paint("#2f5c22"), paint("#b6d650"))
BEECH = Foliage(paint("#1a4228"), paint("#68b44e"))
OLIVE = Foliage(paint("#334f20"), paint("#a8be4c"))
WILLOW = Foliage(paint("#2c5238"), paint("#a4cc78"))
GOLDEN = Foliage(paint("#6a5418"), paint("#ecc440"))
COPPER = Foliage(paint("#58281a"), paint("#d47a36"))
BLOSSOM = Foliage(paint("#96566a"), paint("#fbd3dc"))
SPRUCE = Foliage(paint("#153822"), paint("#68aa52"))
FIR = Foliage(paint("#17382c"), paint("#66a872"))
LARCH = Foliage(paint("#24441f"), paint("#98ba4c"))

_BARK = paint("#5e4632")
_PINE_BARK = paint("#8a5838")
_SHADES = 8


def broadleaf(rng: Generator, height: float, radius: float, foliage: Foliage) -> Model:
    half_height = height * 0.39
    middle = np.array([0, 0, height - half_height])
    radii = np.array([radius, radius, half_height])
    trunk = cylinder((0, 0, 0), middle, 0.1 + height * 0.022, _BARK, end_radius=0.12, sides=6)
    return trunk + _crown(rng, middle, radii, foliage, clumps=24)


def poplar(rng: Generator, height: float, foliage: Foliage) -> Model:
    middle, radii = np.array([0, 0, height * 0.54]), np.array([0.15, 0.15, 0.46]) * height
    trunk = cylinder((0, 0, 0), middle, 0.35, _BARK, end_radius=0.12, sides=6)
    return trunk + _crown(rng, middle, radii, foliage, clumps=60)


def pine(rng: Generator, height: float, foliage: Foliage) -> Model:
    """A bare trunk, under flat pads of needles."""
    tree = cylinder((0, 0, 0), (0, 0, height * 0.9), 0.42, _PINE_BARK, end_radius=0.2, sides=6)
    for n, level in enumerate(np.linspace(0.9, 0.52, 6)):
        angle, reach = n * 2.4 + rng.normal(0, 0.3), min(n, 2.2) * height * 0.075
        pad = np.array([reach * np.cos(angle), reach * np.sin(angle), level * height])
        tree += cylinder((0, 0, pad[2] - 2), pad, 0.14, _PINE_BARK, sides=5)
        tree += _crown(rng, pad, np.array([0.19, 0.19, 0.1]) * height, foliage, clumps=12)
    return tree


def bush(rng: Generator, radius: float, foliage: Foliage) -> Model:
    radii = np.array([radius, radius, radius * 0.85])
    return _crown(rng, np.array([0, 0, radius * 0.6]), radii, foliage, clumps=10)


def conifer(rng: Generator, height: float, radius: float, foliage: Foliage) -> Model:
    tiers, boughs, count = int(height * 0.8), 9, int(height * radius * 130)
    tier = np.floor((1 - np.sqrt(rng.random(count))) * tiers)
    level = tier / tiers
    bough = rng.integers(0, boughs, count)
    angle = (bough + tier * 0.38 + rng.normal(0, 0.16, count)) * (2 * np.pi / boughs)
    along = rng.random(count) ** 0.55
    lengths = rng.uniform(0.8, 1.1, (tiers, boughs))[tier.astype(int), bough]
    reach = along * radius * (1 - level) * lengths
    z = height * (0.27 + 0.76 * level) - along * height * 0.14
    outwards = np.c_[np.cos(angle), np.sin(angle), np.full(count, 0.55)]
    centres = np.c_[outwards[:, :2] * reach[:, None], z]
    tones = along**2 * 0.7 + 0.18 * level + 0.2 * outwards[:, 0]
    return (
        cylinder((0, 0, 0), (0, 0, height / 3), 0.25, _BARK, sides=6)
        + cylinder((0, 0, height * 0.17), (0, 0, height), radius * 0.5, foliage.shade, 0, 8)
        + _leaves(rng, centres, outwards, tones, foliage, size=0.3)
    )


def clipped_hedge(rng: Generator, low: Point, high: Point, foliage: Foliage = OAK) -> Model:
    half = np.subtract(high, low) / 2
    count = int(half.max() * 330)
    inside = rng.uniform(-1, 1, (count, 3))
    # Push each leaf out to its nearest face, other than the bottom.
    inside[:, 2] = np.sqrt(rng.random(count)) * 2 - 1
    nearest = ((1 - np.abs(inside)) * half).argmin(1)
    normals = np.eye(3)[nearest] * np.sign(inside)
    on_faces = np.where(normals != 0, normals, inside)
    tones = 0.38 + 0.3 * on_faces[:, 2]
    core = box(low, high, mix(*foliage, 0.3))
    return core + _leaves(rng, low + half * (1 + on_faces), normals, tones, foliage, size=0.2)


def _crown(rng: Generator, middle: Floats, radii: Floats, foliage: Foliage, clumps: int) -> Model:
    clump_radius = radii[0] * 0.36
    count = int(radii[0] * radii[2] * 230) + 120
    seats = _spread(clumps) * rng.uniform(0.8, 1.22, (clumps, 1)) + rng.normal(0, 0.14, (clumps, 3))
    seats[:, :2] *= 1 - 0.22 * seats[:, 2:]  # Crowns are broadest low down.
    clump = rng.integers(0, clumps, count)
    in_clump = _unit(rng.normal(size=(count, 3)))
    sizes = clump_radius * rng.uniform(0.7, 1.25, (clumps, 1)) * (1, 1, 0.8)
    offsets = seats[clump] * (radii - clump_radius) + in_clump * sizes[clump]
    in_crown = offsets / radii
    tones = (
        0.44 + 0.32 * in_clump[:, 2] + 0.24 * in_crown[:, 2] + rng.normal(0, 0.06, clumps)[clump]
    )
    tones += 0.12 * (in_crown[:, 0] - in_crown[:, 1])  # The side towards the sun.
    core = ellipsoid(middle, radii * 0.6, foliage.shade, sides=8)
    size = min(0.34, 0.14 + radii[0] * 0.06)
    return core + _leaves(rng, middle + offsets, in_clump * 0.6 + in_crown, tones, foliage, size)


def _leaves(
    rng: Generator, centres: Floats, normals: Floats, tones: Floats, foliage: Foliage, size: float
) -> Model:
    """One triangle at each centre, coloured by its tone from 0 (shade) to 1 (light)."""
    count = len(centres)
    corners = centres[:, None] + _unit(rng.normal(size=(count, 3, 3))) * size * 1.25
    facing = np.repeat(_unit(normals + rng.normal(0, 0.2, (count, 3)))[:, None], 3, 1)
    shades = np.rint((tones + rng.normal(0, 0.08, count)).clip(0, 1) * _SHADES)
    return join(
        Model((Part(corners[shades == n], facing[shades == n], mix(*foliage, n / _SHADES)),))
        for n in np.unique(shades)
    )


def _spread(count: int) -> Floats:
    """Directions spread evenly over a sphere, by the golden angle."""
    z = np.linspace(0.97, -0.8, count)
    angle = np.arange(count) * np.pi * (3 - np.sqrt(5))
    ring = np.sqrt(1 - z * z)
    return np.stack([ring * np.cos(angle), ring * np.sin(angle), z], -1)


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return units
