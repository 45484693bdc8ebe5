"""The vehicle sheets: every model at every heading and pitch."""

import math
from collections.abc import Callable
from functools import partial

from sprites.source.art import trams
from sprites.source.art.coachwork import classic, modern
from sprites.source.model import Model
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.sheet import Sheet
from ttdlike.content.models import MODELS, Poles

_FRAME = Frame((132, 112), (58, 68))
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
    return [
        Sheet(
            f"vehicle_{spec.key}",
            "vehicle",
            _FRAME,
            _HEADINGS * len(_PITCHES),
            partial(_draw, _BUILDERS[spec.key](spec.length_mm / 1000, spec.poles)),
            serves=(spec.key,),
            masked=True,
            columns=_HEADINGS,
        )
        for spec in MODELS
    ]


def _draw(vehicle: Model, index: int) -> Picture:
    rise = _PITCHES[index // _HEADINGS]
    heading = index % _HEADINGS * math.tau / _HEADINGS
    posed = vehicle.pitched(math.degrees(math.atan(rise))).turned(math.degrees(heading))
    return render(posed, _FRAME, ground_slope=(rise * math.cos(heading), rise * math.sin(heading)))
