"""The `[[shelter]]` tables of a manifest."""

from typing import Any

from ttdlike.content.shelters import STANDARD_SHELTER, Shelter
from ttdlike.packs.native.entries import COMMON_TYPES
from ttdlike.packs.reading.problems import Mistake
from ttdlike.packs.reading.toml_reader import TomlTable, field_types

_OWN = "capacity", "price", "roadside", "drive_in", "passengers", "goods"
SHELTER_TYPES: dict[str, Any] = COMMON_TYPES | {name: field_types(Shelter)[name] for name in _OWN}


def shelter_from(fields: TomlTable) -> Shelter:
    shelter = Shelter(**{"name": fields["key"], **fields})
    if shelter.key == STANDARD_SHELTER.key:
        raise Mistake("that is the key of the bundled shelter; give this one its own")
    if not (shelter.roadside or shelter.drive_in) or not (shelter.passengers or shelter.goods):
        raise Mistake("no stop could have it: allow `roadside` or `drive_in`, for someone")
    return shelter
