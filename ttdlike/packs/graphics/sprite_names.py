"""What each picture of a group shows, as the template's sheets label them."""

_EDGES = ("NE", "SE", "SW", "NW")
_AXES = ("along y", "along x")


def _each(text: str, names: tuple[str, ...] = _EDGES) -> list[str]:
    return [text.format(name) for name in names]


_ROAD = [
    *_each("straight {}", _AXES),
    "crossroads",
    *_each("T without {}", ("SW", "SE", "NE", "NW")),
    *_each("bend {}", ("NW-SW", "NW-NE", "NE-SE", "SE-SW")),
    *_each("rising to {}"),
    *_each("loop joined at {}"),
]
_MOUTHS = _each("tunnel open to {}", ("SW", "NW", "NE", "SE"))
_DECKS = [*_each("bridge {}", _AXES), *_each("ramp rising to {}")]
_TOOLS = ("road along y", "road along x", "autoroad", "depot", "tunnel", "convert")
_STOPS = [
    *(
        name
        for part in ("ground", "rear", "front")
        for name in _each(f"drive-in {part}, from {{}}")
    ),
    *(name for part in ("rear", "front") for name in _each(f"roadside {part}, {{}}", _AXES)),
]
_RESERVED = [*_ROAD[:2], *_ROAD[7:11], *_ROAD[15:], *_each("junction, {}", _AXES)]

# In the order of Action 3's group types; then what traffic rules show, and a vehicle's eight views.
SPRITE_NAMES = {
    "menu": [*_TOOLS, *(["cursor"] * len(_TOOLS))],
    "one_way": [*_each("to {}"), *_each("slope, to {}")],
    "road": _ROAD,
    "tunnel": _MOUTHS,
    "hangers": _ROAD + _MOUTHS + _DECKS,
    "masts": _ROAD + _MOUTHS + _DECKS,
    "bridge": _DECKS,
    "crossing": _each("road {}", _AXES),
    "depot": _each("open to {}", ("SE, back", "SE, front", "SW, back", "SW, front", "NE", "NW")),
    "furniture": _each("beside {}"),
    "portal": _MOUTHS,
    "stop": [
        "bus icon",
        "lorry icon",
        *(f"{who} {name}" for who in ("bus", "lorry") for name in _STOPS),
    ],
    "signal": [
        name for part in ("post", "red", "amber", "green", "sign") for name in _each(f"{part} {{}}")
    ],
    "stop_line": [*_each("stop line at {}"), *_each("give-way line at {}")],
    "bus_lane": _RESERVED,
    "transit_only": [*_RESERVED, *(f"four lanes, {name}" for name in _RESERVED)],
    "vehicle": _each("heading {}", ("N", "NE", "E", "SE", "S", "SW", "W", "NW")),
}
