"""The stop sheets. One side of a roadside stop is modelled, at +y of a road along x."""

from functools import partial

import numpy as np
from PIL import Image

from sprites.source.art import avenue, freight, stations
from sprites.source.art.menu import stop_icon
from sprites.source.art.neighbours import ON_THE_LEFT
from sprites.source.art.road_layout import HALF
from sprites.source.art.road_paints import (
    FLAGSTONE,
    KERB_HEIGHT,
    PAVEMENT_EDGE,
    cut_out,
    slabs,
    stripe,
    tarmac,
    under,
    with_kerb,
)
from sprites.source.art.stop_icons import lorry_bay
from sprites.source.model import Model, join
from sprites.source.paints import between, brighten, layers, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder, floor, polygon
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import KERB, STOP_KERB

_FRAME = Frame((296, 200), (136, 66))
_SHELTER_FRAME = Frame((160, 128), (80, 84))
_ICONS = (stop_icon, lorry_bay)
# After the icons come the buses' cells and then the lorries': drive-in first, and then roadside.
_CELLS_PER_KIND, _LAY_BY_CELLS = stations.CELLS + 4, 6
_COUNT = len(_ICONS) + 2 * _CELLS_PER_KIND

_SHELTER_FRONT, _SHELTER_BACK = 6.9, 8.5
_SHELTER_HEIGHT = 2.6
_AVENUE_SETBACK = 1.2
_BRICK, _CONCRETE = paint("#cfa487"), paint("#a9a8a2")
_YELLOW = paint("#ffd23c")
_IRON = paint("#39444d")
_COMPANY = paint("#f2f2f2", tint=1, glow=0.2)


def sheets() -> list[Sheet]:
    found = []
    for stem, serves in (("stop", ()), ("stop_avenue", avenue.LABELS)):
        for name, when in ((stem, ()), (f"{stem}_left", ON_THE_LEFT)):
            draw = partial(_draw, bool(serves), bool(when))
            found.append(Sheet(name, "stop", _FRAME, _COUNT, draw, serves, masked=True, when=when))
            bare = partial(_lay_by, bool(serves), bool(when))
            name = name.replace("stop", "lay_by")
            found.append(Sheet(name, "lay_by", _FRAME, 2 * _LAY_BY_CELLS, bare, serves, when=when))
    alone = Sheet("shelter", "shelter", _SHELTER_FRAME, 4, _shelter_alone, ("glass",), masked=True)
    return [*found, alone]


def _shelter_alone(index: int) -> Picture:
    """What a pack's own shelter starts from. It is modelled open to the north-west."""
    centred = _shelter().moved(2.8, -(_SHELTER_FRONT + _SHELTER_BACK) / 2)
    return render(centred.turned(-90 * (index + 1)), _SHELTER_FRAME)


def _draw(on_avenue: bool, left_hand: bool, index: int) -> Picture | Image.Image:
    if index < len(_ICONS):
        icon, cell = _ICONS[index](), Image.new("RGBA", _FRAME.size)
        cell.paste(icon, (_FRAME.anchor[0] - icon.width // 2, _FRAME.anchor[1] - icon.height // 2))
        return cell
    for_lorries, number = divmod(index - len(_ICONS), _CELLS_PER_KIND)
    if number < stations.CELLS:
        return stations.draw(stations.LORRY if for_lorries else stations.BUS, _FRAME, number)
    is_front, along_x = divmod(number - stations.CELLS, 2)
    place = partial(_placed, left_hand, along_x)
    near = (_goods() if for_lorries else _shelter()).moved(y=_AVENUE_SETBACK * on_avenue)
    near += _near_sign(on_avenue, for_lorries)
    if is_front:
        return render(place(near), _FRAME, ground_shadow=False)
    ground = _ground(on_avenue, for_lorries)
    return render(place(ground + near.turned(180)), _FRAME, shaded_by=place(near))


def _lay_by(on_avenue: bool, left_hand: bool, index: int) -> Picture:
    for_lorries, number = divmod(index, _LAY_BY_CELLS)
    part, along_x = divmod(number, 2)
    sign = _near_sign(on_avenue, for_lorries)
    model = (_ground(on_avenue, for_lorries), sign.turned(180), sign)[part]
    return render(_placed(left_hand, along_x, model), _FRAME)


def _placed(left_hand: bool, along_x: int, model: Model) -> Model:
    mirrored = model.scaled(-1 if left_hand else 1, 1, 1)
    return mirrored.turned(0 if along_x else -90).moved(HALF, HALF)


def _near_sign(on_avenue: bool, for_lorries: int) -> Model:
    return (freight.sign().moved(-6.2, 6.3) if for_lorries else _sign()).moved(y=1.8 * on_avenue)


def _ground(on_avenue: bool, for_lorries: int) -> Model:
    surface = partial(_outer_lanes if on_avenue else _lay_bys, _CONCRETE if for_lorries else _BRICK)
    return floor((-HALF, -HALF), (HALF, HALF), surface)


def _bulge(x: Floats) -> Floats:
    """From 0 at the tile's ends to 1 all along a standing bus."""
    ease = np.clip((HALF - abs(x)) / 4, 0, 1)
    bulge: Floats = ease * ease * (3 - 2 * ease)
    return bulge


def _beyond_kerb(x: Floats, y: Floats) -> Floats:
    beyond: Floats = abs(y) - KERB - (STOP_KERB - KERB) * _bulge(x)
    return beyond


def _lay_bys(paving: Floats, points: Floats, _normals: Floats) -> Floats:
    x, y = points[:, 0], points[:, 1]
    aside, beyond, beside_bus = abs(y), _beyond_kerb(x, y), under(abs(x), 6.4)
    zigzag = 3.7 + 1.1 * abs(x % 3.2 - 1.6) / 1.6
    road = mix(tarmac(x, y), _YELLOW, stripe(aside, zigzag, 0.26) * beside_bus)

    past_edge = aside - PAVEMENT_EDGE - (_SHELTER_BACK + 0.5 - PAVEMENT_EDGE) * _bulge(x)
    brick = beside_bus * under(aside, _SHELTER_BACK + 0.1)
    platform = slabs(x, y, mix(FLAGSTONE, paving, brick), 1.25)
    platform = mix(platform, _YELLOW, 0.8 * stripe(beyond, 0.5, 0.3) * beside_bus)
    platform = brighten(platform, 1 - 0.14 * under(-past_edge, 0.16))
    paints = with_kerb(road, platform, beyond, _beyond_kerb(x + KERB_HEIGHT, y + KERB_HEIGHT))
    return cut_out(paints, under(past_edge, 0) * np.clip((aside - 3.1) / 0.3, 0, 1))


def _outer_lanes(paving: Floats, points: Floats, _normals: Floats) -> Floats:
    x, y = points[:, 0], points[:, 1]
    aside, beyond = abs(y), abs(y) - avenue.HALF_WIDTH
    zigzag = stripe(aside, avenue.OUTER_LANE + 0.4 + 1.1 * abs(x % 3.2 - 1.6) / 1.6, 0.26)
    ends = stripe(abs(x), 6.27, 0.26) * stripe(aside, avenue.OUTER_LANE, 3.0)
    paints = mix(slabs(x, y, paving, 1.25), _YELLOW, under(beyond, 0.65))
    cover = np.max([zigzag, ends, under(-beyond, -0.35)], 0)
    return cut_out(paints, cover * under(abs(x), 6.4))


def _goods() -> Model:
    # The gaps leave room for a mast and a lamp.
    row = freight.crates().moved(-3.9) + freight.pallets(2).moved(-1.5) + freight.drums().moved(1.5)
    return (row + freight.crate(1.2).moved(3.3)).moved(y=(_SHELTER_FRONT + _SHELTER_BACK) / 2)


def _shelter() -> Model:
    glass = paint("#bfe6f2", opacity=0.33, glow=0.7)
    start, end, front, back, top = -4.9, -0.7, _SHELTER_FRONT, _SHELTER_BACK, _SHELTER_HEIGHT

    def pane(a: tuple[float, float], b: tuple[float, float], colour: Floats) -> Model:
        return polygon([(*a, 0.25), (*b, 0.25), (*b, top), (*a, top)], colour)

    def canopy(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        glazed = between(y, front + 0.25, back - 0.25) & between((x - start) % 1.4, 0.2, 1.2)
        return layers(_COMPANY, (glazed, paint("#cdeef8", opacity=0.45)))

    def poster(points: Floats, _normals: Floats) -> Floats:
        y, z = points[:, 1], points[:, 2]
        sun = np.hypot(y - back + 0.6, z - 1.65) < 0.3
        return layers(paint("#fbf3dd"), (z < 1.1, paint("#3d9bb8")), (sun, paint("#ee7433")))

    panes = pane((start, back), (end, back), glass) + pane((end, front + 0.4), (end, back), glass)
    posts = join(
        cylinder((x, y, 0), (x, y, top), 0.07, _IRON, sides=6)
        for x in (start, end)
        for y in (front + 0.4, back)
    )
    return (
        panes.shadowless()
        + posts
        + box((start - 0.04, front + 0.45, 0.3), (start + 0.04, back, 2.3), poster)
        + box((start + 0.7, back - 0.6, 0.45), (end - 0.7, back - 0.15, 0.58), paint("#a8683a"))
        + box((start - 0.15, front - 0.1, top), (end + 0.15, back + 0.1, top + 0.14), canopy)
    )


def _sign() -> Model:
    def plate(points: Floats, _normals: Floats) -> Floats:
        radius = np.hypot(points[:, 1], points[:, 2])
        return layers(paint("#ffd23c", glow=0.7), (radius < 0.24, paint("#1f6fc0", glow=0.7)))

    post = cylinder((0, 0, 0), (0, 0, 2.9), 0.07, _IRON, sides=6)
    disc = cylinder((-0.09, 0, 0), (0.09, 0, 0), 0.5, plate).moved(z=3.1)
    timetable = box((-0.09, -0.24, 1.3), (0.09, 0.24, 2.0), paint("#fbf8ee"))
    # It stands where a bus's front door comes to rest.
    return (post + disc + timetable).moved(-6.2, 6.3)
