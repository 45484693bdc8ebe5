"""The vehicle sheets: every model at every heading and pitch."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from sprites.source.art import cars, lorries, multi_tram, period_buses, trains, trams
from sprites.source.art.coachwork import Body, classic, modern, with_battery
from sprites.source.art.neighbours import ON_THE_LEFT
from sprites.source.model import Model
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.sheet import Sheet
from ttdlike.content.models import MODELS
from ttdlike.content.models import Model as Spec
from ttdlike.packs.native.conditions import Condition

_FRAME = Frame((132, 112), (58, 68))
_TRAIN_FRAME = Frame((152, 128), (68, 78))
_CAR_FRAME = Frame((56, 48), (24, 28))
_HEADINGS = 32
_PITCHES = (-0.2, -0.1, 0.0, 0.1, 0.2)
_BUILDERS: dict[str, Callable[[Body], Model]] = {
    "trolley_early": period_buses.early,
    "trolley_classic": classic,
    "trolley_bendy": classic,
    "trolley_square": period_buses.square,
    "trolley_modern": modern,
    "trolley_long": modern,
    "battery_rigid": with_battery,
    "battery_long": with_battery,
    "bus_early": period_buses.early,
    "bus_classic": classic,
    "bus_square": period_buses.square,
    "bus_modern": modern,
    "bus_long": modern,
    "tram_classic": trams.classic,
    "tram_bendy": trams.classic,
    "tram_modern": trams.modern,
    "tram_long": trams.modern,
    "tram_multi": multi_tram.section,
}


def sheets() -> list[Sheet]:
    return [
        *(sheet for spec in MODELS if spec.key in _BUILDERS for sheet in _sections(spec)),
        _sheet("lorry_classic", lorries.classic()),
        _sheet("lorry_modern", lorries.modern()),
        _sheet("locomotive", trains.locomotive(), _TRAIN_FRAME, masked=False),
        _sheet("coach", trains.coach(), _TRAIN_FRAME, masked=False),
        _sheet("car_classic", cars.classic(), _CAR_FRAME),
        _sheet("car_square", cars.square(), _CAR_FRAME),
        _sheet("car_modern", cars.modern(), _CAR_FRAME),
        _sheet("car_electric", cars.electric(), _CAR_FRAME),
        _sheet("taxi", cars.taxi(), _CAR_FRAME, masked=False),
        _dated("car_classic", cars.vintage(), 1, 1948),
        _dated("car_classic", cars.finned(), 1960),
        _dated("car_modern", cars.crossover(), 2010),
        _dated("car_electric", cars.brougham(), 1, 1948),
        _dated("car_electric", cars.bubble(), 1948, 1972),
        _dated("car_electric", cars.wedge(), 1972, 2005),
        _dated("taxi", cars.taxi(cars.vintage, 1.7, 0.73), 1, 1948),
        _dated("taxi", cars.taxi(cars.classic, 1.56, 0.82), 1948, 1972),
        _dated("taxi", cars.taxi(cars.modern, 1.52), 1996),
    ]


def _dated(key: str, car: Model, first: int, before: int | None = None) -> Sheet:
    """The look of a car that was built in certain years."""
    sheet = _sheet(key, car, _CAR_FRAME, masked=key != "taxi")
    name = f"{sheet.name}_{first}" if first > 1 else f"{sheet.name}_early"
    return replace(sheet, name=name, when=(Condition(built_from=first, built_before=before),))


def _sections(spec: Spec) -> Iterator[Sheet]:
    for number, (key, length_mm) in enumerate(spec.bodies, 1):
        last = number == len(spec.bodies)
        body = Body(length_mm / 1000, spec.poles if last else None, number == 1, last)
        vehicle = _BUILDERS[spec.key](body)
        yield _sheet(key, vehicle)
        # Mirroring the pictures instead would move the sun as well as the doors.
        mirrored = _sheet(key, vehicle.scaled(1, -1, 1))
        yield replace(mirrored, name=f"{mirrored.name}_left", when=ON_THE_LEFT)


def _sheet(key: str, vehicle: Model, frame: Frame = _FRAME, masked: bool = True) -> Sheet:
    return Sheet(
        f"vehicle_{key}",
        "vehicle",
        frame,
        _HEADINGS * len(_PITCHES),
        partial(_draw, vehicle, frame),
        (key,),
        masked=masked,
        columns=_HEADINGS,
        indexed=True,
    )


def _draw(vehicle: Model, frame: Frame, index: int) -> Picture:
    rise = _PITCHES[index // _HEADINGS]
    heading = index % _HEADINGS * math.tau / _HEADINGS
    posed = vehicle.pitched(math.degrees(math.atan(rise))).turned(math.degrees(heading))
    return render(posed, frame, ground_slope=(rise * math.cos(heading), rise * math.sin(heading)))
