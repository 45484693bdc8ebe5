"""The `[[vehicle]]` tables of a manifest: each is a bundled model with some figures changed."""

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
from ttdlike.packs.native.entries import COMMON_TYPES
from ttdlike.packs.reading.problems import Mistake
from ttdlike.packs.reading.toml_reader import TomlTable, field_types, suggestion

_BUNDLED = {model.key: model for model in MODELS}
_FIGURES = ("road_type", "capacity", "speed_kmh", "power_kw", "mass_kg", "price", "monthly_cost")
_Metres = Annotated[float, Meta(ge=SHORTEST_MM / 1000, le=LONGEST_SECTION_MM / 1000)]
VEHICLE_TYPES: dict[str, Any] = {name: field_types(Model)[name] for name in _FIGURES} | {
    **COMMON_TYPES,
    "like": str,
    "lengths": Annotated[list[_Metres], Meta(min_length=1, max_length=MOST_SECTIONS)],
    "draw_poles": bool,
}


def model_from(fields: TomlTable) -> Model:
    like = fields.pop("like", fields["key"])
    if like not in _BUNDLED:
        advice = suggestion(like, _BUNDLED) or ", such as trolley_classic"
        raise Mistake(f"`like` must name the bundled model that it starts from{advice}")
    pattern = _BUNDLED[like]
    if (own := _BUNDLED.get(fields["key"], pattern)).kind != pattern.kind:
        raise Mistake(f"that is the key of a {own.kind}, which cannot be like a {pattern.kind}")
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
