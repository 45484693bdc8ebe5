"""The `[[vehicle]]` tables of a manifest: each is a bundled model with some figures changed."""

from collections.abc import Iterator
from datetime import MAXYEAR
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from ttdlike.content.models import (
    LONGEST_MM,
    LONGEST_SECTION_MM,
    MODELS,
    MOST_SECTIONS,
    SHORTEST_MM,
    Model,
)
from ttdlike.content.names import clean_name
from ttdlike.packs.reading.problems import Mistake, Problems
from ttdlike.packs.reading.toml_reader import TomlTable, field_types, suggestion, typed_fields

_BUNDLED = {model.key: model for model in MODELS}
_FIGURES = ("road_type", "capacity", "speed_kmh", "power_kw", "mass_kg", "price", "monthly_cost")
_Metres = Annotated[float, Meta(ge=SHORTEST_MM / 1000, le=LONGEST_SECTION_MM / 1000)]
_TYPES: dict[str, Any] = {name: field_types(Model)[name] for name in _FIGURES} | {
    "key": Annotated[str, Meta(pattern=r"\A[\w-]{1,40}\Z")],
    "like": str,
    "name": Annotated[str, Meta(min_length=1, max_length=100)],
    "year": Annotated[int, Meta(ge=1, le=MAXYEAR)],
    "last_year": Annotated[int, Meta(ge=1, le=MAXYEAR)],
    "lengths": Annotated[list[_Metres], Meta(min_length=1, max_length=MOST_SECTIONS)],
    "draw_poles": bool,
}


def read_vehicles(tables: list[TomlTable], location: str, problems: Problems) -> Iterator[Model]:
    for number, table in enumerate(tables, 1):
        here = f"{location}: vehicle {number} ({table.get('key')})"
        fields = typed_fields(table, _TYPES, ["key"], here, problems)
        if "key" in fields:
            with problems.at(here):
                yield _model(fields)


def _model(fields: TomlTable) -> Model:
    like = fields.pop("like", fields["key"])
    if like not in _BUNDLED:
        advice = suggestion(like, _BUNDLED) or ", such as trolley_classic"
        raise Mistake(f"`like` must name the bundled model that it starts from{advice}")
    pattern = _BUNDLED[like]
    if (own := _BUNDLED.get(fields["key"], pattern)).kind != pattern.kind:
        raise Mistake(f"that is the key of a {own.kind}, which cannot be like a {pattern.kind}")
    if "name" in fields:
        fields["name"] = clean_name(fields["name"])
        if not fields["name"]:
            raise Mistake("`name` must not be blank")
    if lengths := tuple(round(metres * 1000) for metres in fields.pop("lengths", ())):
        if sum(lengths) > LONGEST_MM:
            raise Mistake(f"`lengths` may add up to at most {LONGEST_MM // 1000} metres")
        fields |= {"length_mm": sum(lengths), "sections": lengths if lengths[1:] else ()}
    if not fields.pop("draw_poles", True):
        pattern = pattern.with_painted_poles()
    # A new model, or one with a new date, does not go off sale with its pattern.
    if fields["key"] != like or "year" in fields:
        fields.setdefault("last_year", 0)
    return replace(pattern, like=like, **fields)
