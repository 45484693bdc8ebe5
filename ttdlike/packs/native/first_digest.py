"""The digest by which saves of the first release know a pack: a hash of its models' `repr`."""

from collections.abc import Sequence

from ttdlike.content.models import MODELS, Model

_MODEL_FIELDS = (
    "key", "name", "kind", "road_type", "year", "capacity", "speed_kmh", "power_kw", "mass_kg",
    "price", "monthly_cost", "length_mm", "sections", "poles", "battery_kwh", "withdrawn", "like",
)  # fmt: skip
_LAST_YEARS = {model.key: model.last_year for model in MODELS}


def as_first_written(models: Sequence[Model]) -> bytes | None:
    """None if a model says something that it could not have said then."""
    for model in models:
        has_last_year = model.last_year not in (0, _LAST_YEARS.get(model.key))
        if has_last_year or model.liveries or (model.poles and model.poles.section):
            return None
    fields = (", ".join(f"{name}={getattr(m, name)!r}" for name in _MODEL_FIELDS) for m in models)
    text = ", ".join(f"Model({each})".replace(", section=0)", ")") for each in fields)
    return f"[{text}]".encode()
