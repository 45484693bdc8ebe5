"""The designs of stop that a game offers. A save keeps its own copy of the list."""

from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.language import translatable

MAX_SHELTERS = 4_000
# How much longer someone will wait if they have a seat.
SEATED_PATIENCE_SECONDS = 150


class Shelter(Struct, frozen=True, omit_defaults=True):
    key: str  # names it in scripts and sprite sheets
    name: str
    year: int = 0  # the first in which it is on sale
    last_year: int = 0  # 0 if it always will be
    capacity: Annotated[int, Meta(ge=0, le=1_000)] = 0  # seats
    price: Annotated[int, Meta(ge=0, le=1_000_000)] = 0  # on top of the stop's own
    # The sorts of stop that may have it.
    roadside: bool = True
    drive_in: bool = False
    passengers: bool = True
    goods: bool = False
    withdrawn: bool = False  # its pack has left the game

    def suits(self, drive_in: bool, for_goods: bool) -> bool:
        place = self.drive_in if drive_in else self.roadside
        return place and (self.goods if for_goods else self.passengers)


# The first of every game's list. Its pictures are the `stop` sheet of the road that it stands on.
STANDARD_SHELTER = Shelter("standard", translatable("Standard"), drive_in=True, goods=True)
