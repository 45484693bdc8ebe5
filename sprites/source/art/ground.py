"""Seamless textures for open land and water, painted straight in screen space."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from PIL import Image

from sprites.source.picture import Frame
from sprites.source.scenery import compact
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats

WIDTH, HEIGHT = 1024, 512

Rgb = tuple[int, int, int]


def sheets() -> list[Sheet]:
    return [_sheet(texture) for texture in (grass, meadow, rock, sand, water)]


def _sheet(texture: Callable[[Generator], Floats]) -> Sheet:
    def draw(index: int) -> Image.Image:
        return compact(texture(np.random.default_rng(index)))

    name, frame = texture.__name__, Frame((WIDTH, HEIGHT), (0, 0))
    return Sheet(f"ground_{name}", "ground", frame, 1, draw, serves=(name,), fills_cell=True)


def grass(rng: Generator) -> Floats:
    image = _sward(rng, dark=(96, 148, 62), light=(142, 186, 82))
    _tufts(image, rng, 900, blade=(162, 202, 96), root=(76, 128, 56))
    return image


def meadow(rng: Generator) -> Floats:
    image = _sward(rng, dark=(130, 164, 70), light=(180, 198, 98))
    _tufts(image, rng, 1500, blade=(198, 204, 112), root=(98, 136, 56))
    for petal, drifts in (((250, 248, 232), 60), ((252, 222, 84), 70), ((214, 150, 196), 22)):
        centres = np.repeat(_scatter(rng, drifts), 7, axis=0)
        flowers = centres + rng.normal(0, (14, 7), centres.shape).astype(int)
        _stamp(image, flowers, [(0, 0), (1, 0), (0, 1), (1, 1)], petal, 0.7)
    return image


def rock(rng: Generator) -> Floats:
    gap, slab = _slabs(rng, 1100)
    height = np.minimum(gap, 7) * 0.5 + _noise(rng, 22) * 1.1 + _noise(rng, 7) * 0.3
    image = _blend((160, 156, 146), (200, 192, 174), 0.2 + 0.6 * slab + 0.15 * _noise(rng, 30))
    image *= (1 + 0.15 * _relief(height) + 0.025 * _noise(rng, 3))[..., None]
    cracks = np.clip(1 - gap / 2.5, 0, 1) * np.clip(0.55 + 0.4 * _noise(rng, 40), 0, 1)
    image *= (1 - 0.35 * cracks)[..., None]
    moss = np.clip(_noise(rng, 26) + 0.6 * _noise(rng, 5) + 2 * cracks - 1.7, 0, 0.7)
    return _blend(image, (112, 140, 74), moss)


def sand(rng: Generator) -> Floats:
    image = _blend((226, 202, 146), (244, 226, 176), 0.5 + 0.15 * _noise(rng, 40))
    ripples = _relief(_noise(rng, 20, squash=3.5))
    image *= (1 + 0.025 * ripples + 0.018 * _noise(rng, 3))[..., None]
    pebbles = _scatter(rng, 380)
    _stamp(image, pebbles, [(0, 1), (1, 1), (2, 1)], (176, 152, 112), 0.6)
    _stamp(image, pebbles, [(0, 0), (1, 0)], (250, 242, 220), 0.7)
    return image


def water(rng: Generator) -> Floats:
    swell = _noise(rng, 44, squash=4) + 0.45 * _noise(rng, 18, squash=4)
    slope = np.roll(swell, -1, axis=0) - np.roll(swell, 1, axis=0)
    slope /= slope.std()
    image = _blend((54, 134, 194), (88, 174, 220), 0.5 + 0.16 * slope + 0.06 * _noise(rng, 70))
    glints = np.clip(slope + 0.35 * _noise(rng, 50) - 2.0, 0, 0.65)
    return _blend(image, (206, 236, 250), glints)


def _sward(rng: Generator, dark: Rgb, light: Rgb) -> Floats:
    tone = 0.07 * _noise(rng, 80) + 0.08 * _noise(rng, 30) + 0.09 * _noise(rng, 11)
    # Blades stand up, so the finest grain is taller than it is wide.
    image = _blend(dark, light, 0.5 + tone + 0.14 * _noise(rng, 3.2, squash=0.6))
    image[..., 0] += 3 * _noise(rng, 50)
    return image


def _tufts(image: Floats, rng: Generator, count: int, blade: Rgb, root: Rgb) -> None:
    spots = _scatter(rng, count)
    _stamp(image, spots, [(-1, 1), (0, 1), (1, 1), (2, 1), (3, 1), (1, 0), (2, 0)], root, 0.5)
    blades = [(0, 0), (0, -1), (0, -2), (0, -3), (-2, -1), (-2, -2), (2, -1), (2, -2)]
    _stamp(image, spots, blades, blade, 0.55)


def _slabs(rng: Generator, count: int) -> tuple[Floats, Floats]:
    """Crazed cells: each pixel's distance to a crack, and a random tone for its cell."""
    nearest, second = np.full((2, HEIGHT, WIDTH), 99.0)
    tone = np.zeros((HEIGHT, WIDTH))
    down, across = np.mgrid[-36:37, -72:73]
    distance = np.hypot(across, 2 * down)
    for u, v in _scatter(rng, count):
        window = (v + down) % HEIGHT, (u + across) % WIDTH
        before = nearest[window]
        second[window] = np.minimum(second[window], np.maximum(before, distance))
        tone[window] = np.where(distance < before, rng.random(), tone[window])
        nearest[window] = np.minimum(before, distance)
    return second - nearest, tone


def _noise(rng: Generator, size: float, squash: float = 2) -> Floats:
    """Unit noise with features about `size` pixels wide. Made of whole waves, so it repeats."""
    frequency = size * np.hypot(np.fft.rfftfreq(WIDTH), np.fft.fftfreq(HEIGHT)[:, None] / squash)
    spectrum = np.fft.rfft2(rng.normal(size=(HEIGHT, WIDTH)))
    field: Floats = np.fft.irfft2(spectrum * frequency * np.exp(-(frequency**2)))
    return field / float(field.std())


def _relief(height: Floats) -> Floats:
    """Positive where `height` faces the upper left of the screen."""
    slope = np.roll(height, (-1, -1), axis=(0, 1)) - height
    relief: Floats = slope / slope.std() * 0.6
    return relief


def _blend(first: Rgb | Floats, second: Rgb, amount: Floats) -> Floats:
    image: Floats = first + np.subtract(second, first) * amount[..., None]
    return image


def _scatter(rng: Generator, count: int) -> Floats:
    return rng.integers(0, (WIDTH, HEIGHT), (count, 2))


def _stamp(
    image: Floats, spots: Floats, shape: list[tuple[int, int]], colour: Rgb, opacity: float
) -> None:
    for across, down in shape:
        pixels = (spots[:, 1] + down) % HEIGHT, (spots[:, 0] + across) % WIDTH
        image[pixels] += (colour - image[pixels]) * opacity
