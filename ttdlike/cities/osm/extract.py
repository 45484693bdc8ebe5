"""The part of an OpenStreetMap file that lies on a map, as plain data.

Positions are in the frame's tiles. Nothing is clipped, and some of it lies wholly off the map.
"""

from typing import NamedTuple, TypeAlias

from ttdlike.arrays import Floats
from ttdlike.geometry.frame import Frame
from ttdlike.language import translatable

# A save keeps it in English.
CREDIT = translatable("\N{COPYRIGHT SIGN} OpenStreetMap contributors")

Tags: TypeAlias = dict[str, str]


class Node(NamedTuple):
    id: int
    tags: Tags
    x: float
    y: float


class Way(NamedTuple):
    """Ways that share a node have exactly the same point there."""

    id: int
    tags: Tags
    points: Floats  # rows of x and y; at least two

    @property
    def is_closed(self) -> bool:
        return len(self.points) > 3 and self.points[0].tolist() == self.points[-1].tolist()


class Member(NamedTuple):
    kind: str  # "n", "w" or "r"
    id: int
    role: str


class Relation(NamedTuple):
    id: int
    tags: Tags
    members: list[Member]  # all of them, in order, even those that the extract lacks


class Extract(NamedTuple):
    frame: Frame
    nodes: dict[int, Node]  # those with a tag that matters
    # A way whose nodes the file partly lacks is here as its longer fragments, which share its id.
    # If it was a ring, it is instead closed through the nodes that there are.
    ways: list[Way]
    relations: list[Relation]  # routes, multipolygons and boundaries with a member near the map
    left_hand: bool | None = None  # None if the file does not tell

    def ways_with(self, *keys: str) -> list[Way]:
        return [way for way in self.ways if not way.tags.keys().isdisjoint(keys)]

    def nodes_with(self, *keys: str) -> list[Node]:
        return [node for node in self.nodes.values() if not node.tags.keys().isdisjoint(keys)]

    def relations_of(self, kind: str) -> list[Relation]:
        return [relation for relation in self.relations if relation.tags.get("type") == kind]

    def ways_by_id(self) -> dict[int, list[Way]]:
        fragments: dict[int, list[Way]] = {}
        for way in self.ways:
            fragments.setdefault(way.id, []).append(way)
        return fragments
