"""The vehicle sheets: every model at every heading and pitch."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from sprites.source.art import lorries, trains, trams
from sprites.source.art.coachwork import classic, modern
from sprites.source.model import Model
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.scenery import compact
from sprites.source.sheet import Sheet
from ttdlike.content.models import MODELS, Poles

_FRAME = Frame((132, 112), (58, 68))
_TRAIN_FRAME = Frame((152, 128), (68, 78))
_HEADINGS = 32
_PITCHES = (-0.2, -0.1, 0.0, 0.1, 0.2)
_BUILDERS: dict[str, Callable[[float, Poles | None], Model]] = {
    "trolley_classic": classic,
    "trolley_modern": modern,
    "bus_classic": classic,
    "bus_modern": modern,
    "tram_classic": lambda length, _poles: trams.classic(length),
    "tram_modern": lambda length, _poles: trams.modern(length),
}


def sheets() -> list[Sheet]:
    found = [
        _sheet(spec.key, partial(_draw, _BUILDERS[spec.key](spec.length_mm / 1000, spec.poles)))
        for spec in MODELS
        if spec.key in _BUILDERS
    ]
    for key, lorry in (("lorry_classic", lorries.classic()), ("lorry_modern", lorries.modern())):
        found.append(_sheet(key, partial(_draw_compact, lorry, _FRAME)))
    for key, car in (("locomotive", trains.locomotive()), ("coach", trains.coach())):
        draw = partial(_draw_compact, car, _TRAIN_FRAME)
        found.append(_sheet(key, draw, _TRAIN_FRAME, masked=False))
    return found


def _sheet(
    key: str, draw: Callable[[int], Picture], frame: Frame = _FRAME, masked: bool = True
) -> Sheet:
    count = _HEADINGS * len(_PITCHES)
    return Sheet(
        f"vehicle_{key}", "vehicle", frame, count, draw, (key,), masked=masked, columns=_HEADINGS
    )


def _draw_compact(vehicle: Model, frame: Frame, index: int) -> Picture:
    image, mask = _draw(vehicle, index, frame)
    return Picture(compact(np.array(image)), mask)


def _draw(vehicle: Model, index: int, frame: Frame = _FRAME) -> Picture:
    rise = _PITCHES[index // _HEADINGS]
    heading = index % _HEADINGS * math.tau / _HEADINGS
    posed = vehicle.pitched(math.degrees(math.atan(rise))).turned(math.degrees(heading))
    return render(posed, frame, ground_slope=(rise * math.cos(heading), rise * math.sin(heading)))
