"""Events that the simulation reports to the interface. They are not part of the state."""

from typing import NamedTuple, TypeAlias

from ttdlike.geometry.edges import Tile


class FaresPaid(NamedTuple):
    tile: Tile
    company: int
    amount: int


class VehicleTowed(NamedTuple):
    tile: Tile
    line: int
    reason: str


class News(NamedTuple):
    text: str
    company: int = 0  # whom it concerns; 0 for everyone
    tile: Tile | None = None
    urgent: bool = False


Event: TypeAlias = FaresPaid | News | VehicleTowed
