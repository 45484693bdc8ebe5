"""What each tile of the real place is used for."""

from collections import defaultdict
from enum import IntEnum, auto

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.cities.land.areas import Ring, covered, rings_with
from ttdlike.cities.osm.extract import Extract
from ttdlike.language import english


class Use(IntEnum):
    """Where two overlap, the later one counts: a park may lie within a residential area."""

    UNKNOWN = 0
    HOMES = auto()
    INDUSTRY = auto()
    OFFICES = auto()
    SHOPS = auto()
    FARMS = auto()
    SCHOOL = auto()
    COLLEGE = auto()
    OPEN = auto()
    PARK = auto()
    SCRUB = auto()
    WOOD = auto()
    CONIFERS = auto()
    PITCH = auto()


_TAGS = {
    Use.HOMES: {"landuse": "residential"},
    Use.INDUSTRY: {"landuse": english("industrial port depot"), "man_made": "works"},
    Use.OFFICES: {"landuse": english("commercial institutional"), "amenity": "hospital"},
    Use.SHOPS: {"landuse": "retail"},
    Use.FARMS: {"landuse": english("farmland allotments vineyard greenhouse_horticulture")},
    Use.SCHOOL: {"amenity": english("school kindergarten"), "landuse": "education"},
    Use.COLLEGE: {"amenity": english("college university")},
    Use.OPEN: {
        "landuse": english(
            "grass meadow railway brownfield greenfield construction landfill quarry "
            "recreation_ground military garages"
        ),
        "natural": english("grassland heath wetland beach sand bare_rock mud"),
        "leisure": english("common golf_course"),
        "amenity": "parking",
        "aeroway": "aerodrome",
    },
    Use.PARK: {
        "leisure": english("park garden dog_park"),
        "landuse": english("cemetery village_green"),
    },
    Use.SCRUB: {"natural": "scrub", "landuse": english("orchard plant_nursery")},
    Use.WOOD: {"natural": "wood", "landuse": "forest"},
    Use.PITCH: {"leisure": english("pitch track playground stadium")},
}
_USES = {
    (key, value): use
    for use, tags in _TAGS.items()
    for key, values in tags.items()
    for value in values.split()
}
_KEYS = sorted({key for key, _ in _USES})


def land_use(extract: Extract) -> Ints:
    """A `Use` for each tile."""
    rings: dict[Use, list[Ring]] = defaultdict(list)
    for ring in rings_with(extract, *_KEYS):
        use = max(_USES.get((key, ring.tags.get(key, "")), Use.UNKNOWN) for key in _KEYS)
        is_evergreen = use == Use.WOOD and ring.tags.get("leaf_type") == "needleleaved"
        rings[Use.CONIFERS if is_evergreen else use].append(ring)
    size = extract.frame.size
    uses = np.zeros((size, size), np.uint8)
    for use in sorted(rings.keys() - {Use.UNKNOWN}):
        uses[covered(rings[use], size) >= 0.5] = use
    return uses
