"""What a pack may know about a tile when it chooses a picture."""

from typing import NamedTuple


class TileFacts(NamedTuple):
    zone: int = 0  # variable 44: from 0 (country) to 4 (town centre)
    pieces: int = 0  # variable 45: NW 1, SW 2, SE 4, NE 8
    # Variable 46: the road labels at NE, SE, SW and NW, with None for no road.
    neighbours: tuple[str | None, ...] = (None,) * 4
    built_day: int = 0  # variable 43: of a depot or stop, in days from 1 January of year 0
