"""Events that the simulation reports to the interface. They are not part of the state."""

from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from ttdlike.geometry.edges import Tile
from ttdlike.world.state.transport import Lines

NEWS_KEPT, LONGEST_NEWS = 200, 500


class FaresPaid(NamedTuple):
    tile: Tile
    company: int
    amount: int


class VehicleTowed(NamedTuple):
    tile: Tile
    line: int
    reason: str

    def as_news(self, lines: Lines) -> "News":
        text = f"A vehicle of {lines.title(self.line)} was towed to the depot: {self.reason}."
        return News(text, lines.owner.item(self.line), self.tile)


class News(NamedTuple):
    text: str
    company: int = 0  # whom it concerns; 0 for everyone
    tile: Tile | None = None
    urgent: bool = False


class PastNews(Struct, frozen=True, omit_defaults=True):
    """News as the news window lists it, and as a save keeps it."""

    second: Annotated[int, Meta(ge=0, le=2**40)]
    text: Annotated[str, Meta(max_length=LONGEST_NEWS)]
    company: int = 0
    tile: Tile | None = None
    urgent: bool = False


Event: TypeAlias = FaresPaid | News | VehicleTowed
