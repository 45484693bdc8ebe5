"""The `[[vehicle]]` tables of a manifest: each is a bundled model with some figures changed."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from ttdlike.content.models import (
    LIFE,
    LONGEST_MM,
    LONGEST_SECTION_MM,
    MODELS,
    MOST_LIVERIES,
    MOST_SECTIONS,
    SHORTEST_MM,
    Livery,
    Model,
    Poles,
    kind_name,
)
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.geometry.scale import WIRE_HEIGHT
from ttdlike.language import tr
from ttdlike.packs.native.entries import Sort, shown_name
from ttdlike.packs.reading.problems import Mistake
from ttdlike.packs.reading.toml_reader import TomlTable, field_types, suggestion, with_advice
from ttdlike.world.state.table import TEXT_BYTES

_BUNDLED = {model.key: model for model in MODELS}
_FIGURES = (
    "road_type", "capacity", "speed_kmh", "power_kw", "mass_kg", "price", "monthly_cost",
    "battery_kwh",
)  # fmt: skip
# Citizens' cars carry one person, cost the player nothing, and give way only to newer ones.
_NOT_FOR_CARS = "road_type", "capacity", "price", "monthly_cost", "last_year"
# Metres that a pole must stretch along the road, to hold its wire from a bay or another lane.
_LEAST_TRAIL = 4.5
_USUAL = Poles()
_Metres = Annotated[float, Meta(ge=SHORTEST_MM / 1000, le=LONGEST_SECTION_MM / 1000)]


class _PolesEntry(Struct, frozen=True, forbid_unknown_fields=True):
    length: Annotated[float, Meta(gt=0, le=7.5)] = _USUAL.length
    height: Annotated[float, Meta(ge=2, le=3.8)] = _USUAL.base_height
    behind: float = _USUAL.base_behind_middle
    section: Annotated[int, Meta(ge=1)] | None = None


_TYPES: dict[str, Any] = {name: field_types(Model)[name] for name in _FIGURES} | {
    "like": str,
    "lengths": Annotated[list[_Metres], Meta(min_length=1, max_length=MOST_SECTIONS)],
    "draw_poles": bool,
    "poles": _PolesEntry,
    "liveries": Annotated[list[str | Livery], Meta(max_length=MOST_LIVERIES)],
}


def _model(fields: TomlTable) -> Model:
    like = fields.pop("like", fields["key"])
    if like not in _BUNDLED:
        if advice := suggestion(like, _BUNDLED):
            cause = tr("`like` must name the bundled model that it starts from")
            raise Mistake(with_advice(cause, advice))
        raise Mistake(
            tr("`like` must name the bundled model that it starts from, such as trolley_classic")
        )
    pattern = _BUNDLED[like]
    kind = kind_name(pattern.kind)
    if (own := _BUNDLED.get(fields["key"], pattern)).kind != pattern.kind:
        raise Mistake(
            tr(
                "that is the key of a {own}, which cannot be like a {kind}",
                own=kind_name(own.kind),
                kind=kind,
            )
        )
    if not pattern.poles and (misplaced := fields.keys() & {"poles", "battery_kwh"}):
        raise Mistake(
            tr(
                "`{key}` is for trolleybuses, and this is like a {kind}",
                key=min(misplaced),
                kind=kind,
            )
        )
    if pattern.kind not in LIFE and "liveries" in fields:
        raise Mistake(tr("a line chooses among `liveries`, and a {kind} has no line", kind=kind))
    if lengths := tuple(round(metres * 1000) for metres in fields.pop("lengths", ())):
        if sum(lengths) > LONGEST_MM:
            raise Mistake(
                tr("`lengths` may add up to at most {most} metres", most=LONGEST_MM // 1000)
            )
        fields |= {"length_mm": sum(lengths), "sections": lengths if lengths[1:] else ()}
    if "battery_kwh" in fields:
        fields.setdefault("road_type", "ROAD" if fields["battery_kwh"] else WIRED_ROAD)
    # A new model, or one with a new date, does not go off sale with its pattern.
    if fields["key"] != like or "year" in fields:
        fields.setdefault("last_year", 0)
    drawn, poles = fields.pop("draw_poles", True), fields.pop("poles", None)
    fields["liveries"] = _liveries(fields.get("liveries", []))
    model = replace(pattern, like=like, **fields)
    model = replace(model, poles=_poles(poles, model)) if poles else model
    return model if drawn else model.with_painted_poles()


def _poles(entry: _PolesEntry, model: Model) -> Poles:
    if (section := entry.section or 0) > len(model.bodies):
        raise Mistake(tr("`poles`: it has no section {section}", section=section))
    if not abs(entry.behind) <= (half := model.bodies[section - 1][1] / 2000):
        raise Mistake(
            tr(
                "`poles`: `behind` must be on the roof, from {least:g} to {most:g}",
                least=-half,
                most=half,
            )
        )
    shortest = math.ceil(10 * math.hypot(_LEAST_TRAIL, WIRE_HEIGHT - entry.height)) / 10
    if entry.length < shortest:
        raise Mistake(
            tr(
                "`poles`: from that height they need a `length` of {least:g} or more",
                least=shortest,
            )
        )
    return Poles(entry.length, entry.height, entry.behind, section=section)


def _liveries(entries: list[str | Livery]) -> tuple[Livery, ...]:
    liveries = (Livery(each) if isinstance(each, str) else each for each in entries)
    by_name = {(name := shown_name(each.name)): replace(each, name=name) for each in liveries}
    if len(by_name) < len(entries):
        raise Mistake(tr("two of its `liveries` have the same name"))
    if any(len(name.encode()) > TEXT_BYTES for name in by_name):
        raise Mistake(tr("a livery's name may have at most {most} bytes", most=TEXT_BYTES))
    return tuple(by_name.values())


def _idle(model: Model, fields: TomlTable) -> Iterator[str]:
    unused = [] if model.poles else ["draw_poles"]
    unused += () if model.kind in LIFE else _NOT_FOR_CARS
    yield from (
        tr("`{key}` has no effect on a {kind}", key=name, kind=kind_name(model.kind))
        for name in unused
        if name in fields
    )


VEHICLE = Sort("vehicle", _TYPES, _model, _idle)
