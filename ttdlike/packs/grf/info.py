"""The report of `pack info`: what some files define, apart from the bundled content."""

from collections.abc import Sequence
from typing import Any

from ttdlike.content.road_types import RoadFlag
from ttdlike.packs.grf.loader import load_grfs
from ttdlike.packs.grf.sources import GrfSource


def pack_info(sources: Sequence[GrfSource]) -> dict[str, list[dict[str, Any]]]:
    loaded = load_grfs(sources)
    return {
        "packs": [
            {
                "file": each.file,
                "grfid": each.grfid,
                "name": each.name,
                "warnings": [*each.warnings],
            }
            for each in loaded.reports
        ],
        "road_types": [
            {
                "label": road.label,
                "kind": "road",
                "name": road.title,
                "speed_kmh": road.speed_limit / 2,
                "catenary": road.has(RoadFlag.CATENARY),
                "rating": road.rating,
            }
            for road in loaded.road_types
        ],
        "vehicles": [
            {
                "name": model.name,
                "road_type": model.road_type,
                "speed_kmh": model.speed_kmh,
                "capacity": model.capacity,
            }
            for model in loaded.models
        ],
    }
