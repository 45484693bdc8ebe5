"""People who wait and people who walk."""

from sprites.source.art.figures import PEOPLE, Person, legs, trunk
from sprites.source.model import Model
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.sheet import Sheet

_FRAME = Frame((24, 28), (9, 23))
_LARGER_THAN_LIFE = (1.45, 1.45, 1.15)
_HEADINGS = 4

# One leg's knee and foot at each step of a walk. The other is two steps on.
_STRIDE = (
    ((0.2, 0.46), (0.33, 0.04)),
    ((0.02, 0.42), (0.0, 0.0)),
    ((-0.1, 0.45), (-0.33, 0.06)),
    ((0.16, 0.5), (-0.1, 0.18)),
)
_ARM_SWING = (-0.24, 0.04, 0.28, 0.04)
_BOB = (-0.04, 0.02)


def sheets() -> list[Sheet]:
    each = _HEADINGS * len(_STRIDE)
    return [
        Sheet("person", "person", _FRAME, len(PEOPLE), _draw_waiting, columns=len(PEOPLE)),
        Sheet("walker", "walker", _FRAME, len(PEOPLE) * each, _draw_walking, columns=each),
    ]


def _draw_waiting(index: int) -> Picture:
    person = PEOPLE[index]
    figure = legs(person, [_STRIDE[1]] * 2) + trunk(person, [(0.04, 0.85)] * 2)
    return _draw(person, figure, index * 50 % 130 - 20)


def _draw_walking(index: int) -> Picture:
    view, step = divmod(index, len(_STRIDE))
    person, steps = PEOPLE[view // _HEADINGS], (step, (step + 2) % len(_STRIDE))
    figure = legs(person, [_STRIDE[n] for n in steps])
    figure += trunk(person, [(_ARM_SWING[n], 0.88) for n in steps], lean=3).moved(z=_BOB[step % 2])
    return _draw(person, figure, view % _HEADINGS * 90)


def _draw(person: Person, figure: Model, heading: float) -> Picture:
    sized = figure.scaled(*_LARGER_THAN_LIFE).scaled(person.height, person.height, person.height)
    return render(sized.turned(heading), _FRAME, supersample=5)
