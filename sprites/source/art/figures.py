"""The townspeople, and a figure of each in any pose. They face +x."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sprites.source.model import Model, join
from sprites.source.paints import paint
from sprites.source.shapes import Point, box, cylinder, ellipsoid
from ttdlike.arrays import Floats

HIP = 0.85
SIDES = (-1, 1)
_CHILD = 0.8  # anyone shorter
_GLOW = 0.25


class Person(NamedTuple):
    coat: str
    below: str
    skin: str
    hair: str
    height: float  # against an adult's
    in_skirt: bool = False
    bag: str | None = None


# The game takes the first quarter for children.
PEOPLE = (
    Person("#f27e27", "#2f5f9c", "#f3cdb0", "#e2bd5e", 0.72, bag="#2f74d0"),
    Person("#e0343c", "#2b3550", "#8a5a3a", "#1d1715", 0.7, True, "#f7c62f"),
    Person("#58c04a", "#3a3a40", "#d9a273", "#2a1d16", 0.75, bag="#e0343c"),
    Person("#ffe04a", "#8250b8", "#f0c29c", "#a5481f", 0.67, True, "#e8609c"),
    Person("#d93a35", "#2b3550", "#f0c29c", "#4a2e1c", 1.0, bag="#6e4324"),
    Person("#f7c62f", "#2f6fb5", "#8a5a3a", "#1d1715", 0.96, True),
    Person("#2f74d0", "#3a3a40", "#e6b088", "#c9a04e", 1.04),
    Person("#f5f1e6", "#27507c", "#6b432c", "#161212", 1.02, bag="#6e4324"),
    Person("#e8609c", "#e8609c", "#f3cdb0", "#a5481f", 0.95, True),
    Person("#2c9a62", "#5a4632", "#d9a273", "#2a1d16", 1.0),
    Person("#303a52", "#303a52", "#f0c29c", "#d6d6d6", 0.98, bag="#6e4324"),
    Person("#8250b8", "#3d3348", "#e6b088", "#dcdcdc", 0.92, True),
    Person("#23b0bd", "#f0e9d8", "#a8704a", "#1d1715", 0.97, True, "#6e4324"),
    Person("#a87640", "#33363c", "#f0c29c", "#3a2a20", 1.05),
    Person("#f08a3c", "#27507c", "#a8704a", "#161212", 0.99),
    Person("#9cc8ee", "#822b42", "#f3cdb0", "#e2bd5e", 0.96, True),
)


def legs(person: Person, joints: Sequence[Sequence[Point]]) -> Model:
    """`joints` has the (x, z) of each leg's knee and foot."""
    cloth = _paint(person.skin if person.in_skirt else person.below)
    return join(
        _limb([(0, HIP), *leg], side * 0.1, 0.08, cloth)
        for side, leg in zip(SIDES, joints, strict=True)
    )


def trunk(person: Person, hands: Sequence[Point], lean: float = 0.0) -> Model:
    """All but the legs. `hands` has the (x, z) of each before leaning forward by `lean` degrees."""
    coat, is_child = _paint(person.coat), person.height < _CHILD
    body = ellipsoid((0, 0, 1.12), (0.17, 0.22, 0.38), coat)
    for side, (x, z) in zip(SIDES, hands, strict=True):
        body += cylinder((0, side * 0.22, 1.35), (x, side * 0.27, z), 0.06, coat, sides=6)
    if person.bag and is_child:
        body += box((-0.36, -0.18, 0.98), (-0.12, 0.18, 1.4), _paint(person.bag))
    elif person.bag:
        x, z = hands[1]
        body += box((x - 0.18, 0.27, z - 0.4), (x + 0.16, 0.38, z - 0.05), _paint(person.bag))
    head = ellipsoid((0.02, 0, 0.17), (0.14, 0.14, 0.17), _paint(person.skin))
    head += ellipsoid((-0.04, 0, 0.25), (0.15, 0.15, 0.14), _paint(person.hair))
    size = 1.3 if is_child else 1
    body += head.scaled(size, size, size).moved(z=1.43)
    body = body.moved(z=-HIP).pitched(-lean).moved(z=HIP)
    if person.in_skirt:
        body += cylinder((0, 0, 0.48), (0, 0, 0.95), 0.26, _paint(person.below), end_radius=0.16)
    return body


def _limb(joints: Sequence[Point], y: float, radius: float, cloth: Floats) -> Model:
    points = [(x, y, z) for x, z in joints]
    return join(cylinder(a, b, radius, cloth, sides=8) for a, b in pairwise(points))


def _paint(colour: str) -> Floats:
    return paint(colour, glow=_GLOW)
