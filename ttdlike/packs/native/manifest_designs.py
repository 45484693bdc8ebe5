"""The `[[building]]` and `[[shelter]]` tables of a manifest."""

from typing import Any

from msgspec import Struct

from ttdlike.content.buildings import BUILDING_INDEX, PLACEABLE, BuildingDesign
from ttdlike.content.shelters import STANDARD_SHELTER, Shelter
from ttdlike.language import tr
from ttdlike.packs.native.entries import Sort
from ttdlike.packs.reading.problems import Mistake
from ttdlike.packs.reading.toml_reader import TomlTable, field_types, suggestion, with_advice


def _types(struct: type[Struct]) -> dict[str, Any]:
    others = "key", "name", "year", "last_year", "withdrawn"
    return {name: kind for name, kind in field_types(struct).items() if name not in others}


def _building(fields: TomlTable) -> BuildingDesign:
    if fields["key"] in BUILDING_INDEX:
        raise Mistake(tr("that is the key of a bundled kind; give this one its own"))
    if (like := fields.get("like", "")) not in PLACEABLE:
        cause, advice = (
            tr("`like` must name the bundled kind whose plots it takes"),
            suggestion(like, PLACEABLE),
        )
        raise Mistake(with_advice(cause, advice) if advice else f"{cause}: {', '.join(PLACEABLE)}")
    design = BuildingDesign(**{"name": fields["key"], **fields})
    if design.zones[0] > design.zones[1] or not design.zones[1]:
        raise Mistake(tr("`zones` gives the lower zone first, and towns build in zones 1 to 4"))
    return design


def _shelter(fields: TomlTable) -> Shelter:
    shelter = Shelter(**{"name": fields["key"], **fields})
    if shelter.key == STANDARD_SHELTER.key:
        raise Mistake(tr("that is the key of the bundled shelter; give this one its own"))
    if not (shelter.roadside or shelter.drive_in) or not (shelter.passengers or shelter.goods):
        raise Mistake(tr("it needs `roadside` or `drive_in`, and `passengers` or `goods`"))
    if "capacity" in fields and not shelter.passengers:
        raise Mistake(tr("`capacity` counts seats, so it needs `passengers`"))
    return shelter


BUILDING = Sort("building", _types(BuildingDesign) | {"like": str}, _building)
SHELTER = Sort("shelter", _types(Shelter), _shelter)
