"""Events that the simulation reports to the interface. They are not part of the state."""

from enum import Enum
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from ttdlike.content.prices import RECOVERY, money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.world.state.transport import Lines

NEWS_KEPT, LONGEST_NEWS = 200, 500


class FaresPaid(NamedTuple):
    tile: Tile
    company: int
    amount: int


class TowReason(Enum):
    ROAD_CHANGED = translatable(
        "A vehicle of {line} was towed to the depot: the road changed under it."
    )
    NO_WAY_ON = translatable("A vehicle of {line} was towed to the depot: it had no way on.")
    DEAD_WIRE = translatable("A vehicle of {line} was towed to the depot: its wire was dead.")
    JAMMED = translatable("A vehicle of {line} was towed to the depot: the streets were jammed.")
    FLAT_BATTERY = translatable(
        "A vehicle of {line} was towed to the depot: its battery was flat, and that cost {cost}."
    )


class VehicleTowed(NamedTuple):
    tile: Tile
    line: int
    reason: TowReason

    def as_news(self, lines: Lines) -> "News":
        text = tr(self.reason.value, line=lines.title(self.line), cost=money_text(RECOVERY))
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
