"""What a way's tags say about it as a street."""

from ttdlike.cities.osm.extract import Tags

# The classes that become roads, by rising importance.
RANKS = {
    "pedestrian": 0,
    "service": 0,
    "living_street": 1,
    "road": 1,
    "residential": 1,
    "unclassified": 1,
    "busway": 2,
    "bus_guideway": 2,
    "tertiary_link": 2,
    "secondary_link": 2,
    "primary_link": 2,
    "trunk_link": 2,
    "motorway_link": 2,
    "tertiary": 3,
    "secondary": 4,
    "primary": 5,
    "trunk": 6,
    "motorway": 7,
}
PUBLIC_CLASSES = tuple(name for name, rank in RANKS.items() if rank)


def is_public(tags: Tags) -> bool:
    return tags.get("highway") in PUBLIC_CLASSES
