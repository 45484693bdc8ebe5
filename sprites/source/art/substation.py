"""A traction substation: a brick rectifier house, and a transformer in a fenced yard."""

from itertools import pairwise

from sprites.source.model import Model, join
from sprites.source.paints import between, layers, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder, floor, roof
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats

_FRAME = Frame((256, 176), (128, 44))
# The turns that take +x, where the feeder mast stands, to NE, SE, SW and NW.
_TOWARDS_EDGE = (180, 90, 0, 270)
_STEEL, _PORCELAIN = paint("#8c969c"), paint("#a4502c", glow=0.3)


def sheets() -> list[Sheet]:
    return [Sheet("substation", "substation", _FRAME, 4, _draw)]


def _draw(index: int) -> Picture:
    yard = floor((2, 2), (18, 18), paint("#b3ada0"), 0.02) + _fence()
    house = box((4, 3.5, 0), (16, 10, 5), _walls) + box((3.8, 3.3, 5), (16.2, 10.2, 5.3), _STEEL)
    house += roof((3.8, 3.3, 5.3), (16.2, 10.2, 7), paint("#55606c"), hip=2.5)
    mast = cylinder((17, 14, 0), (17, 14, 7.5), 0.18, _STEEL)
    mast += box((16.9, 12.8, 6.7), (17.1, 15.2, 6.9), _STEEL)
    model = yard + house + mast + join(_transformer().moved(x, 14) for x in (6.5, 12))
    return render(model.turned(_TOWARDS_EDGE[index], about=(10, 10)), _FRAME)


def _walls(points: Floats, _normals: Floats) -> Floats:
    x, y, z = points.T
    long_side = abs(x - 10) < 5.9
    bay = long_side & between((x - 4) % 3, 0.8, 2.2)
    end = ~long_side & (abs(y - 6.75) < 1.3)
    return layers(
        paint("#a9553c"),
        (z % 0.5 < 0.08, paint("#8f4732")),
        (z < 0.6, paint("#8d8880")),
        (bay & between(z, 2, 4.3), paint("#3d5668", glow=0.3)),
        (bay & between(z, 2, 4.3) & (z % 0.6 < 0.12), paint("#dcd6c6")),
        (end & (z < 3.4), paint("#2f6650")),
        (end & (abs(y - 6.75) < (2.7 - z) * 0.6) & (z > 1.7), paint("#ffd22e", glow=0.7)),
    )


def _transformer() -> Model:
    tank = box((-1.3, -1.1, 0), (1.3, 1.1, 2.3), paint("#6f8a7c"))
    fins = join(box((x / 2, -1.6, 0.4), (x / 2 + 0.15, 1.6, 2), _STEEL) for x in range(-2, 3))
    bushings = join(cylinder((x, 0, 2.3), (x, 0, 3.5), 0.2, _PORCELAIN) for x in (-0.8, 0, 0.8))
    return tank + fins + bushings


def _fence() -> Model:
    corners = ((2, 2), (18, 2), (18, 18), (2, 18), (2, 2))
    rails = join(
        cylinder((*a, z), (*b, z), 0.05, _STEEL, sides=4)
        for a, b in pairwise(corners)
        for z in (0.6, 1.2, 1.8)
    )
    posts = {spot for n in range(2, 19, 2) for side in (2, 18) for spot in ((n, side), (side, n))}
    return rails + join(cylinder((*p, 0), (*p, 2), 0.07, _STEEL, sides=4) for p in sorted(posts))
