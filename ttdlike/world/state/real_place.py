"""What a map of a real place remembers of it."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from ttdlike.geometry.frame import Frame
from ttdlike.world.state.table import Table, column, pack_text, unpack_text

STREET_NAME_BYTES = 128


class RealPlace(Struct, frozen=True):
    frame: Frame
    credit: Annotated[str, Meta(max_length=500)]  # to be shown wherever the map is


class StreetNames(Table):
    name = column(np.uint8, width=STREET_NAME_BYTES)

    def add(self, name: str) -> int:
        return self.append(name=pack_text(name, STREET_NAME_BYTES))

    def title(self, street: int) -> str:
        return unpack_text(self.name[street])


class StreetTiles(Table):
    """The tiles that have a street's name, in order of place."""

    place = column(np.int32, below="places")
    street = column(np.int32, below="streets")

    def street_at(self, place: int) -> int:
        row = 1 + int(self.place[1:].searchsorted(np.int32(place)))
        return int(self.street[row]) if row < len(self) and self.place[row] == place else 0
