"""The things on the map that a click opens a window for."""

from typing import Literal, NamedTuple


class Subject(NamedTuple):
    """Something that has a window of its own."""

    kind: Literal[
        "line", "vehicle", "stop", "depot", "substation", "town", "building", "citizen", "junction"
    ]
    id: int  # a junction's is its place
