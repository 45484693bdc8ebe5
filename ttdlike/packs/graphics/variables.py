"""What a pack may know about a tile when it chooses a picture."""

from collections.abc import Container, Mapping
from enum import IntEnum
from typing import NamedTuple

# What variable 46 holds for a neighbour that has no id.
NO_ROAD, OTHER_ROAD = 0x80, 0xFF


class TileFacts(NamedTuple):
    zone: int = 0  # from 0 (country) to 4 (town centre)
    pieces: int = 0  # NW 1, SW 2, SE 4, NE 8
    neighbours: tuple[str | None, ...] = (None,) * 4  # road labels at NE, SE, SW, NW
    built_day: int = 0  # of a depot, stop, building or car, as `clock.days_to` counts
    today: int = 0
    random_bits: int = 0  # two bits, fixed by the tile's position
    # For each neighbour, the labels of the types that it is made of or is like.
    kin: tuple[tuple[str, ...], ...] = ((),) * 4
    left_hand: bool = False  # whether the map drives on the left
    # The tile's own road and tram types, by the labels that OpenTTD's packs know; empty for none.
    road: str = ""
    track: str = ""
    crosses_railway: bool = False

    def as_known_to(self, labels: Container[str]) -> "TileFacts":
        """Replace each neighbour's label that a pack does not know with a related one it does."""
        neighbours = (
            label and next((each for each in (label, *kin) if each in labels), label)
            for label, kin in zip(self.neighbours, self.kin, strict=True)
        )
        return self._replace(neighbours=tuple(neighbours))


NO_TILE = TileFacts()


class Variable(IntEnum):
    TRAFFIC_SIDE = 0x06
    TERRAIN = 0x40
    TUNNEL_KIND = 0x41
    CROSSING_CLOSED = 0x42
    BUILT_DAY = 0x43
    ZONE = 0x44
    PIECES = 0x45
    NEIGHBOURS = 0x46


def traffic_side(left_hand: bool) -> int:
    """The value of variable 06, whose bit 4 is set where traffic keeps right."""
    return 0 if left_hand else 0x10


def tile_variables(facts: TileFacts, ids: Mapping[str, int]) -> dict[int, int]:
    """The facts as numbers. Every pack numbers the road labels in its own way, given by `ids`."""
    neighbours = bytes(
        NO_ROAD if label is None else ids.get(label, OTHER_ROAD) for label in facts.neighbours
    )
    return {
        Variable.TRAFFIC_SIDE: traffic_side(facts.left_hand),
        Variable.TERRAIN: 0,
        Variable.TUNNEL_KIND: 0,
        Variable.CROSSING_CLOSED: 0,
        Variable.BUILT_DAY: facts.built_day,
        Variable.ZONE: facts.zone,
        Variable.PIECES: facts.pieces,
        Variable.NEIGHBOURS: int.from_bytes(neighbours, "little"),
    }
