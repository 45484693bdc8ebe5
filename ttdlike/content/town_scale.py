"""How a map's people fit its size. A real city is wider and denser than a generated town."""

from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.language import tr

LONGEST_DAY_STRETCH, LONGEST_DRIVEWAY = 4, 7

Walk = Annotated[int, Meta(ge=1, le=40)]


class TownScale(Struct, frozen=True):
    # Tiles to or from a stop. Everyone will walk the first, and fewer and fewer up to the second.
    sure_walk: Walk = 7
    longest_walk: Walk = 14
    # Every part of the day lasts this many times as long as usual. The calendar does not change.
    day_stretch: Annotated[int, Meta(ge=1, le=LONGEST_DAY_STRETCH)] = 1
    # Some homes stay empty, so that people have a choice and appeal can show.
    percent_lived_in: Annotated[int, Meta(ge=1, le=100)] = 88
    # A car parks on the nearest street within so many tiles of a building, along either axis.
    driveway: Annotated[int, Meta(ge=1, le=LONGEST_DRIVEWAY)] = 2

    def __post_init__(self) -> None:
        if self.longest_walk < self.sure_walk:
            raise ValueError(tr("the longest walk is shorter than the walk that everyone makes"))
