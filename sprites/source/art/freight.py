"""Crates, pallets and the other things that stand about a lorry bay, each round its own foot."""

from sprites.source.art.coachwork import LIVERY
from sprites.source.model import Model, join
from sprites.source.paints import between, brighten, layers, paint
from sprites.source.shapes import box, cylinder, roof
from ttdlike.arrays import Floats

HAZARD = paint("#ffc526", glow=0.2)
_IRON = paint("#39444d")


def crate(size: float, colour: str = "#d9a45e") -> Model:
    wood = paint(colour, glow=0.15)

    def boards(points: Floats, _normals: Floats) -> Floats:
        near_edges = (abs(points) > 0.35).sum(1)
        return layers(wood, (near_edges > 1, brighten(wood, 0.7)))

    return box((-0.5, -0.5, -0.5), (0.5, 0.5, 0.5), boards).moved(z=0.5).scaled(size, size, size)


def crates() -> Model:
    """A stack that is long along x."""
    below = crate(1.3).moved(-0.7) + crate(1.3, "#c48a4c").moved(0.7)
    return below + crate(1.1, "#e6bd7c").turned(12).moved(-0.3, 0, 1.3)


def pallets(count: int) -> Model:
    def slats(points: Floats, normals: Floats) -> Floats:
        x, _, z = points.T
        top = normals[:, 2] > 0.5
        gap = top & (x % 0.45 < 0.13) | ~top & (z % 0.3 < 0.13)
        return layers(paint("#dcc08d"), (gap, paint("#70583a")))

    return box((-0.7, -0.6, 0), (0.7, 0.6, 0.3 * count), slats)


def drums() -> Model:
    places = ((-0.33, -0.28, "#2f74b8"), (0.35, -0.25, "#c8412f"), (0, 0.3, "#2f74b8"))
    return pallets(1) + join(
        cylinder((x, y, 0.3), (x, y, 1.25), 0.32, paint(colour)) for x, y, colour in places
    )


def crane() -> Model:
    """A pillar crane whose jib points along +x."""
    return (
        cylinder((0, 0, 0), (0, 0, 0.6), 0.5, _IRON)
        + cylinder((0, 0, 0.6), (0, 0, 5.6), 0.22, HAZARD)
        + box((-0.9, -0.16, 4.4), (3.4, 0.16, 4.75), HAZARD)
        + box((-1.0, -0.3, 4.0), (-0.45, 0.3, 4.8), _IRON)
        + cylinder((0, 0, 5.6), (3.1, 0, 4.75), 0.05, _IRON, sides=4)
        + cylinder((3.0, 0, 4.4), (3.0, 0, 3.0), 0.05, _IRON, sides=4)
        + crate(0.9).moved(3.0, 0, 2.1)
    )


def store() -> Model:
    """A small goods shed with a shutter in every wall."""

    def walls(points: Floats, _normals: Floats) -> Floats:
        z = points[:, 2]
        shutter = (abs(points[:, :2]).min(1) < 0.9) & between(z, 0.5, 2.6)
        slats = layers(paint("#c5ccd2"), (z % 0.4 < 0.12, paint("#8d969f")))
        return layers(paint("#b86a4c"), (z < 0.5, paint("#b9b6ac")), (shutter, slats))

    shed = box((-1.5, -1.5, 0), (1.5, 1.5, 3.1), walls)
    return shed + roof((-1.65, -1.65, 3.1), (1.65, 1.65, 4.1), LIVERY)


def dock(length: float, depth: float) -> Model:
    """A loading dock along x, a metre high."""

    def concrete(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        chevrons = layers(HAZARD, ((x + z) % 1.2 < 0.6, _IRON))
        return layers(paint("#c9c6bc"), ((z > 0.6) & (abs(y) > depth / 2 - 0.05), chevrons))

    return box((-length / 2, -depth / 2, 0), (length / 2, depth / 2, 1), concrete)


def sign() -> Model:
    post = cylinder((0, 0, 0), (0, 0, 2.9), 0.07, _IRON, sides=6)
    board = box((-0.09, -0.55, 2.5), (0.09, 0.55, 3.5), LIVERY)
    return post + board + box((-0.11, -0.3, 2.75), (0.11, 0.3, 3.25), paint("#fbf8ee", glow=0.7))
