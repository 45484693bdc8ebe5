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
_FACETS = 7

Rgb = tuple[int, int, int]


def sheets() -> list[Sheet]:
    return [_sheet(texture) for texture in (grass, meadow, rock, sand, water)]


def _sheet(texture: Callable[[Generator], Floats]) -> Sheet:
    def draw(index: int) -> Image.Image:
        return compact(texture(np.random.default_rng(index)))

    name, frame = texture.__name__, Frame((WIDTH, HEIGHT), (0, 0))
    return Sheet(f"ground_{name}", "ground", frame, 1, draw, serves=(name,), fills_cell=True)


def grass(rng: Generator) -> Floats:
    image = _sward(rng, dark=(70, 122, 52), light=(122, 166, 70))
    _tufts(image, rng, 1600, blade=(146, 190, 84), root=(48, 98, 44))
    return image


def meadow(rng: Generator) -> Floats:
    image = _sward(rng, dark=(106, 142, 56), light=(172, 186, 86))
    _tufts(image, rng, 1500, blade=(198, 204, 112), root=(78, 116, 48))
    for petal, drifts in (((250, 248, 232), 60), ((252, 222, 84), 70), ((214, 150, 196), 22)):
        centres = np.repeat(_scatter(rng, drifts), 7, axis=0)
        flowers = centres + rng.normal(0, (14, 7), centres.shape).astype(int)
        _stamp(image, flowers, [(0, 0), (1, 0), (0, 1), (1, 1)], petal, 0.7)
    return image


def rock(rng: Generator) -> Floats:
    """Boulders on dark earth. The game lets the lightest parts through the turf first."""
    image = _blend((58, 72, 44), (92, 94, 66), 0.5 + 0.2 * _noise(rng, 8))
    weathering = 1 + 0.06 * _noise(rng, 14) + 0.04 * _noise(rng, 3)
    for count, radius in ((900, 8), (330, 15), (95, 26)):
        for spot in sorted(_scatter(rng, count).tolist(), key=lambda spot: spot[1]):
            _boulder(image, rng, spot, radius * rng.uniform(0.7, 1.3))
    lichen = np.clip(_noise(rng, 26) + 0.6 * _noise(rng, 5) - 1.2, 0, 0.5)
    return _blend(image * weathering[..., None], (124, 140, 76), lichen)


def sand(rng: Generator) -> Floats:
    image = _blend((200, 184, 134), (226, 212, 162), 0.5 + 0.15 * _noise(rng, 40))
    ripples = _relief(_noise(rng, 20, squash=3.5))
    image *= (1 + 0.025 * ripples + 0.018 * _noise(rng, 3))[..., None]
    pebbles = _scatter(rng, 380)
    _stamp(image, pebbles, [(0, 1), (1, 1), (2, 1)], (150, 128, 96), 0.6)
    _stamp(image, pebbles, [(0, 0), (1, 0)], (250, 242, 220), 0.7)
    return image


def water(rng: Generator) -> Floats:
    swell = _noise(rng, 44, squash=4) + 0.45 * _noise(rng, 18, squash=4)
    slope = np.roll(swell, -1, axis=0) - np.roll(swell, 1, axis=0)
    slope /= slope.std()
    image = _blend((42, 108, 164), (72, 146, 192), 0.5 + 0.16 * slope + 0.06 * _noise(rng, 70))
    glints = np.clip(slope + 0.35 * _noise(rng, 50) - 2.1, 0, 0.45)
    return _blend(image, (206, 236, 250), glints)


def _sward(rng: Generator, dark: Rgb, light: Rgb) -> Floats:
    tone = 0.07 * _noise(rng, 80) + 0.08 * _noise(rng, 30) + 0.11 * _noise(rng, 11)
    # Blades stand up, so the finest grain is taller than it is wide.
    image = _blend(dark, light, 0.5 + tone + 0.14 * _noise(rng, 3.2, squash=0.6))
    image[..., 0] += 3 * _noise(rng, 50)
    return image


def _tufts(image: Floats, rng: Generator, count: int, blade: Rgb, root: Rgb) -> None:
    spots = _scatter(rng, count)
    _stamp(image, spots, [(-1, 1), (0, 1), (1, 1), (2, 1), (3, 1), (1, 0), (2, 0)], root, 0.5)
    blades = [(0, 0), (0, -1), (0, -2), (0, -3), (-2, -1), (-2, -2), (2, -1), (2, -2)]
    _stamp(image, spots, blades, blade, 0.55)


def _boulder(image: Floats, rng: Generator, spot: list[int], radius: float) -> None:
    """The lowest of some planes that lean away from a middle, each lit by how it faces."""
    reach = int(radius * 1.6) + 4
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    angles = (np.arange(_FACETS) + rng.uniform(-0.4, 0.4, _FACETS)) * 2 * np.pi / _FACETS
    outwards = np.cos(angles) * across[..., None] + np.sin(angles) * down[..., None] * 1.5
    planes = 1 - outwards / (radius * rng.uniform(0.8, 1.15, _FACETS))
    height = planes.min(-1)
    facets = 0.86 - 0.3 * np.cos(angles) - 0.14 * np.sin(angles) + rng.normal(0, 0.04, _FACETS)
    # The top is seen from the front, so it lies towards the back.
    is_top = height > rng.uniform(0.4, 0.6) + 0.6 * down / radius
    light = np.where(is_top, 1.1, facets[planes.argmin(-1)])
    stone = _blend((136, 138, 132), (176, 172, 152), np.array(rng.random())) * light[..., None]
    window = (spot[1] + down) % HEIGHT, (spot[0] + across) % WIDTH
    shadow = np.clip(np.roll(height, (2, 3), (0, 1)) * radius / 3 + 1, 0, 1)
    below = image[window] * (1 - 0.45 * shadow[..., None])
    image[window] = below + (stone - below) * np.clip(height * radius, 0, 1)[..., None]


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
