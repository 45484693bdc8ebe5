"""Drive-in stops. Each is modelled round the origin and entered from +x, so vehicles halt at -x."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sprites.source.art import freight
from sprites.source.art.coachwork import CREAM, LIVERY
from sprites.source.art.road_layout import HALF, LOOP_KERB, Layout
from sprites.source.art.road_paints import (
    KERB_HEIGHT,
    cut_out,
    slabs,
    stripe,
    under,
    with_kerb,
)
from sprites.source.model import Model, join
from sprites.source.paints import between, layers, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder, ellipsoid, floor, prism, roof
from ttdlike.arrays import Floats
from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.geometry.scale import TILE

# Each entrance, and the turn that takes +x to it.
_ENTRANCES = ((NE, 180), (SE, 90), (SW, 0), (NW, 270))
_GROUND, _REAR, _FRONT = range(3)
CELLS = 3 * len(_ENTRANCES)

_CANOPY_HEIGHT = 3.3
_YELLOW = paint("#ffd23c")
_IRON = paint("#39444d")


class Station(NamedTuple):
    paving: Callable[[Floats, Floats], Floats]
    # Separate things, so that each can go in the rear picture or the front one.
    things: Callable[[], list[Model]]


def draw(station: Station, frame: Frame, cell: int) -> Picture:
    """Four pictures of the ground, then four of the rear, then four of the front."""
    layer, way = divmod(cell, len(_ENTRANCES))
    edge, turn = _ENTRANCES[way]
    things = [thing.turned(turn).moved(HALF, HALF) for thing in station.things()]
    if layer == _GROUND:
        ground = floor((0, 0), (TILE, TILE), partial(_ground, station, edge, turn))
        return render(ground, frame, shaded_by=join(things))
    shown = join(thing for thing in things if _is_near(thing) == (layer == _FRONT))
    return render(shown, frame, ground_shadow=False, shaded_by=join(things))


def _is_near(thing: Model) -> bool:
    corners = np.concatenate([part.placed_corners() for part in thing.parts])
    return bool(corners[..., :2].mean() > HALF)


def _ground(station: Station, edge: int, turn: int, points: Floats, _normals: Floats) -> Floats:
    x, y, loop = points[:, 0], points[:, 1], Layout((edge,))
    unturned = (x - HALF + 1j * (y - HALF)) * np.exp(-1j * math.radians(turn))
    radius, round_loop = abs(unturned), np.angle(-unturned)
    beyond = loop.beyond_kerb(x, y)
    paving = station.paving(unturned.real + HALF, unturned.imag + HALF)
    at_halt = under(abs(round_loop) * radius, 1.1 * radius)
    paving = mix(paving, _YELLOW, 0.8 * stripe(beyond, 0.5, 0.3) * at_halt)
    paints = with_kerb(_YELLOW, paving, beyond, loop.beyond_kerb(x + KERB_HEIGHT, y + KERB_HEIGHT))

    # The carriageway is left clear but for its markings, so that any road type shows through.
    zigzag = stripe(radius, 7.5 + abs(round_loop % 0.44 - 0.22) / 0.22, 0.28)
    bay = np.maximum(zigzag, stripe(radius, 4.0, 0.2)) * at_halt
    return cut_out(paints, np.maximum(under(-beyond, 0) * (radius > HALF / 2), bay))


def _bus_things() -> list[Model]:
    bays = [_canopy_bay(*angles) for angles in pairwise(np.radians(np.linspace(117, 243, 11)))]
    benches = [_bench().moved(-9.55).turned(angle) for angle in (-25, -12.5, 12.5, 25)]
    benches += [_bench().moved(-9.6).turned(angle) for angle in (-104, -76, 76, 104)]
    planters = [_planter().moved(-9.1, y) for y in (-9.1, 9.1)]
    return [*bays, *benches, *planters, _kiosk().moved(8.2, -8.4), _clock().moved(8.4, 8.2)]


def _canopy_bay(start: float, end: float) -> Model:
    def spot(angle: float, radius: float) -> tuple[float, float]:
        cos, sin = math.cos(angle), math.sin(angle)
        on_tile = min(radius, (HALF - 0.05) / max(abs(cos), abs(sin)))
        return on_tile * cos, on_tile * sin

    def covering(points: Floats, normals: Floats) -> Floats:
        x, y, _ = points.T
        from_rib = abs(np.arctan2(y, x) % math.tau - (start + end) / 2) / (end - start)
        glazed = between(np.hypot(x, y), 9.25, 11.1) & (abs(points[:, :2]).max(1) < HALF - 0.35)
        glazed &= (from_rib < 0.4) & (abs(normals[:, 2]) > 0.5)
        return layers(LIVERY, (glazed, paint("#cdeef8", opacity=0.45)))

    outline = [spot(start, 8.75), spot(start, 11.5), spot(end, 11.5), spot(end, 8.75)]
    feet = spot(start, LOOP_KERB + 0.8), spot(end, LOOP_KERB + 0.8)
    posts = join(cylinder((*at, 0), (*at, _CANOPY_HEIGHT), 0.09, CREAM, sides=6) for at in feet)
    return posts + prism(outline, _CANOPY_HEIGHT, _CANOPY_HEIGHT + 0.22, covering)


def _bench() -> Model:
    wood = paint("#a8683a")
    legs = join(box((-0.2, y - 0.06, 0), (0.2, y + 0.06, 0.45), _IRON) for y in (-0.6, 0.6))
    seat = box((-0.28, -0.8, 0.45), (0.28, 0.8, 0.56), wood)
    return legs + seat + box((-0.32, -0.8, 0.56), (-0.22, 0.8, 1.0), wood)


def _planter() -> Model:
    tub = cylinder((0, 0, 0), (0, 0, 0.6), 0.5, CREAM, end_radius=0.62)
    return tub + ellipsoid((0, 0, 1.1), (0.7, 0.7, 0.75), paint("#4b9140"))


def _kiosk() -> Model:
    def walls(points: Floats, _normals: Floats) -> Floats:
        z = points[:, 2]
        window = (abs(points[:, :2]).min(1) < 0.95) & between(z, 1.1, 2.2)
        return layers(CREAM, (z < 0.8, LIVERY), (window, paint("#3f6f90", glow=0.5)))

    hut = box((-1.25, -1.25, 0), (1.25, 1.25, 2.7), walls)
    return hut + roof((-1.55, -1.55, 2.7), (1.55, 1.55, 3.7), LIVERY, hip=1.5)


def _clock() -> Model:
    def faces(points: Floats, _normals: Floats) -> Floats:
        across, up = abs(points[:, :2]).min(1), points[:, 2] - 4.6
        hands = (across < 0.08) & between(up, 0, 0.45) | (abs(up) < 0.08) & (across < 0.25)
        dial = np.hypot(across, up) < 0.56
        return layers(_IRON, (dial, paint("#fffdf2", glow=0.8)), (hands, _IRON))

    return (
        cylinder((0, 0, 0), (0, 0, 0.8), 0.35, _IRON, end_radius=0.2)
        + cylinder((0, 0, 0.8), (0, 0, 4), 0.14, _IRON)
        + box((-0.65, -0.65, 3.95), (0.65, 0.65, 5.25), faces)
        + roof((-0.75, -0.75, 5.25), (0.75, 0.75, 5.9), LIVERY, hip=0.74)
    )


def _lorry_things() -> list[Model]:
    loads = join(
        freight.crate(0.9, colour).moved(x, 0, 1)
        for x, colour in ((-4.2, "#d9a45e"), (-3.2, "#c48a4c"), (2.6, "#e6bd7c"))
    )
    return [
        (freight.dock(11.5, 1.15) + loads).turned(90).moved(-9.4),
        freight.store().moved(-8.3, -8.3),
        freight.crane().moved(-8.6, 8.6),
        freight.pallets(3).moved(-5.2, 9.1),
        freight.crates().moved(-5.0, -9.2),
        freight.crates().moved(8.3, -9.0),
        freight.drums().moved(5.6, -9.1),
        freight.pallets(2).moved(5.6, 9.1),
        freight.crate(1.6).moved(7.6, 8.9),
        freight.drums().moved(9.1, 8.9),
        freight.sign().moved(9.4, 6.0),
    ]


BUS = Station(lambda x, y: slabs(x, y, paint("#cfa487"), 1.25), _bus_things)
LORRY = Station(lambda x, y: slabs(x, y, paint("#b4b2aa"), 2.5), _lorry_things)
