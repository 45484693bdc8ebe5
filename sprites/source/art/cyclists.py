"""People on bicycles. They face +x."""

from itertools import pairwise

import numpy as np

from sprites.source.art.coachwork import CHROME, RUBBER
from sprites.source.art.figures import HIP, Person, legs, trunk
from sprites.source.model import Model, join
from sprites.source.paints import paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder
from sprites.source.sheet import Sheet

_FRAME = Frame((32, 32), (14, 23))
_HEADINGS = 32
_LARGER_THAN_LIFE = (1.25, 1.5, 1.15)
_WHEEL, _HUB = 0.35, 0.55
_SADDLE = (-0.22, 0.92)
_PEDALLING = (((0.4, 0.74), (0.26, 0.36)), ((0.2, 0.48), (0.06, 0.1)))

# The rider, their bicycle's colour, and how far they lean. Three wear a helmet for hair.
_RIDERS = (
    (Person("#f27e27", "#2f5f9c", "#f3cdb0", "#58d04a", 0.76, bag="#2f74d0"), "#e0343c", 14),
    (Person("#e0343c", "#f0e9d8", "#f0c29c", "#c9a04e", 0.98), "#7fdcd0", 8),
    (Person("#ffe03a", "#23262e", "#8a5a3a", "#f5f5f5", 1.0), "#f5f5f5", 36),
    (Person("#2f86ec", "#c8b48c", "#e6b088", "#e0343c", 1.02), "#ffb52e", 20),
)


def sheets() -> list[Sheet]:
    return [Sheet("cyclist", "cyclist", _FRAME, len(_RIDERS) * _HEADINGS, _draw, columns=_HEADINGS)]


def _draw(index: int) -> Picture:
    person, colour, lean = _RIDERS[index // _HEADINGS]
    # The hands stay on the handlebar however far the trunk leans.
    reach = complex(0.62, 0.2) * np.exp(1j * np.radians(lean))
    rider = legs(person, _PEDALLING) + trunk(person, [(reach.real, HIP + reach.imag)] * 2, lean)
    model = _bicycle(colour) + rider.moved(_SADDLE[0], 0, _SADDLE[1] - HIP)
    if lean < 10:
        model += box((0.48, -0.16, 0.8), (0.8, 0.16, 1.04), paint("#d9a45e", glow=0.3))
    sized = model.scaled(*_LARGER_THAN_LIFE).scaled(person.height, person.height, person.height)
    return render(sized.turned(index * 360 / _HEADINGS), _FRAME, supersample=5)


def _bicycle(colour: str) -> Model:
    angles = np.linspace(0, 2 * np.pi, 13)
    rim = np.c_[np.cos(angles), np.zeros(13), np.sin(angles)] * (_WHEEL - 0.04)
    wheel = join(cylinder(a, b, 0.05, RUBBER, sides=5) for a, b in pairwise(rim))
    wheel += cylinder((0, -0.01, 0), (0, 0.01, 0), _WHEEL - 0.06, paint("#e2e6e9", 0.2, glow=1))
    rear, front, crank, head = (-_HUB, _WHEEL), (_HUB, _WHEEL), (-0.05, 0.3), (0.4, 0.9)
    tubes = pairwise((crank, rear, _SADDLE, crank, head, front))
    enamel = paint(colour, glow=0.5)
    return (
        join(wheel.moved(x, 0, _WHEEL) for x in (-_HUB, _HUB))
        + join(cylinder((a, 0, b), (c, 0, d), 0.045, enamel, sides=5) for (a, b), (c, d) in tubes)
        + cylinder((0.4, 0, 0.9), (0.38, 0, 1.1), 0.04, CHROME, sides=5)
        + cylinder((0.38, -0.28, 1.1), (0.38, 0.28, 1.1), 0.04, CHROME, sides=5)
    )
