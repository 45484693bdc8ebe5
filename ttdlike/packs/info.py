"""The report of `pack info`: what some packs define, apart from the bundled content."""

from collections.abc import Sequence
from typing import Any

from ttdlike.content.road_types import RoadFlag, RoadType, RoadTypes
from ttdlike.errors import GameError
from ttdlike.packs.grf.loader import load_grfs
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD, STOCK
from ttdlike.packs.slots import Slot


def pack_info(slots: Sequence[Slot]) -> dict[str, list[dict[str, Any]]]:
    if fault := next((slot.fault for slot in slots if slot.fault), ""):
        raise GameError(fault)
    road_types, reports = load_grfs(
        [each for slot in slots for each in slot.sources], STOCK.values()
    )
    claimed = dict.fromkeys(label for report in reports for label in report.road_labels)
    in_order = sorted(claimed, key=lambda label: (label != ROAD, label != ELECTRIC_TRACK))
    vehicles = [(v.model, v.road_label, v.capacity) for each in reports for v in each.vehicles]
    shelters = [shelter for report in reports for shelter in report.shelters]
    packs: list[dict[str, Any]] = []
    by_file = iter(reports)
    for slot in slots:
        assert slot.contents is not None
        own = [next(by_file) for _ in slot.sources]
        vehicles += [(model, model.road_type, model.capacity) for model in slot.contents.models]
        shelters += slot.contents.shelters
        if slot.contents.name:
            warnings = [*slot.contents.problems.warnings]
            warnings += [line for report in own for line in report.warnings]
            grfid = own[0].grfid if own else None
            packs.append(
                _pack(slot.choice.path, grfid, slot.contents.name, warnings) | _of_manifest(slot)
            )
        else:
            packs += [_pack(each.file, each.grfid, each.name, each.warnings) for each in own]
    return {
        "packs": packs,
        "road_types": list(map(_road_type, map(RoadTypes(road_types).named, in_order))),
        "vehicles": [
            {
                "name": model.name,
                "road_type": label,
                "speed_kmh": model.speed_kmh,
                "capacity": capacity,
                "key": model.key,
                "kind": model.kind,
                "year": model.year,
                "power_kw": model.power_kw,
                "poles": bool(model.poles),
            }
            for model, label, capacity in vehicles
        ],
        "shelters": [{"name": each.name, "key": each.key, "year": each.year} for each in shelters],
    }


def _pack(file: str, grfid: str | None, name: str, warnings: Sequence[str]) -> dict[str, Any]:
    return {"file": file, "grfid": grfid, "name": name, "warnings": list(warnings)}


def _of_manifest(slot: Slot) -> dict[str, Any]:
    contents = slot.contents
    assert contents is not None
    return contents.credits._asdict() | {
        "description": contents.description,
        "parameters": {each.key: each.default for each in slot.parameters},
        "buildings": [each.key for each in contents.buildings],
    }


def _road_type(road: RoadType) -> dict[str, Any]:
    return {
        "label": road.label,
        "kind": "tram" if road.bare_track else "road",
        "name": road.title,
        "speed_kmh": road.speed_limit / 2 if road.speed_limit % 2 else road.speed_limit // 2,
        "catenary": road.has(RoadFlag.CATENARY),
        "rating": road.rating,
    }
