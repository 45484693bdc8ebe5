"""Paints, and ways to combine them in a shader.

A paint is six numbers from 0 to 1: red, green, blue, opacity, tint (how far it takes the company
or line colour) and glow (how far it ignores the light).
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from ttdlike.arrays import Floats

Where: TypeAlias = NDArray[np.bool_]
# From points and normals, each [n, xyz], to paints [n, 6].
Shader: TypeAlias = Callable[[Floats, Floats], Floats]
Surface: TypeAlias = Floats | Shader

OPACITY, TINT, GLOW = 3, 4, 5
CHANNELS = 6


def paint(colour: str, opacity: float = 1.0, tint: float = 0.0, glow: float = 0.0) -> Floats:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return np.array([red / 255, green / 255, blue / 255, opacity, tint, glow])


CLEAR = paint("#000", opacity=0)


def mix(below: Floats, above: Floats, amount: Floats | Where | float) -> Floats:
    share = np.clip(np.asarray(amount, float), 0, 1)[..., None]
    mixed: Floats = below + (above - below) * share
    return mixed


def layers(base: Floats, *coats: tuple[Where, Floats]) -> Floats:
    """`base`, covered by each (where, paint) in turn."""
    for where, coat in coats:
        base = np.where(where[..., None], coat, base)
    return base


def brighten(base: Floats, factor: Floats | float) -> Floats:
    """Scale the colour alone; a factor below 1 darkens."""
    is_colour = np.arange(CHANNELS) < OPACITY
    return base * np.where(is_colour, np.asarray(factor)[..., None], 1.0)


def between(values: Floats, low: float, high: float) -> Where:
    return (values >= low) & (values <= high)
