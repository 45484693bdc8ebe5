"""Towns, and those who live in them. A *place* is a tile, as x * size + y."""

from enum import IntEnum

import numpy as np

from ttdlike.content.names import clean_name
from ttdlike.content.travel import Age, Chances, Mode, Way
from ttdlike.geometry.edges import Tile
from ttdlike.world.table import Table, column, text_column, unpack_text

NEVER = 1 << 60
MAX_DISTRICTS = 255


class Towns(Table):
    name = text_column()
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    radius = column(np.int32, below="size")  # no building lies further out along either axis
    # Trips that needed public transport, fading month by month.
    carried = column(np.int64)
    let_down = column(np.int64)

    def title(self, town: int) -> str:
        return unpack_text(self.name[town])

    def percent_served(self, town: int) -> int:
        carried = self.carried.item(town)
        return int(100 * carried // max(1, carried + self.let_down.item(town)))

    def tile(self, town: int) -> Tile:
        return self.x.item(town), self.y.item(town)


class Buildings(Table):
    """The tile says what kind each is."""

    place = column(np.int32, below="tiles")
    town = column(np.int32, below="towns")  # 0 once demolished
    appeal = column(np.int32, below=1_000)  # percent


class Districts(Table):
    name = text_column()
    cycling = column(np.uint8, below=2)  # whether it is encouraged
    no_wires = column(np.uint8, below=2)

    def title(self, district: int) -> str:
        # An older save may hold a name that was never cleaned.
        return clean_name(unpack_text(self.name[district]))


class Activity(IntEnum):
    ABSENT = 0  # the blank row
    INDOORS = 1
    STARTING = 2  # about to look for a route for their own vehicle
    DRIVING = 3  # or waiting to pull out; by taxi too
    CYCLING = 4
    WALKING = 5  # to the goal
    TO_STOP = 6
    WAITING = 7
    RIDING = 8


class Setback(IntEnum):
    """Why someone is not in the vehicle that they rolled."""

    NONE = 0
    NO_PATH = 1
    NEXT_DOOR = 2
    JAM = 3


class Failure(IntEnum):
    """Why a trip was abandoned."""

    NONE = 0
    NO_SERVICE = 1
    WAITED_TOO_LONG = 2
    LINE_GONE = 3


class Citizens(Table):
    age = column(np.uint8, below=max(Age) + 1)
    town = column(np.int32, below="towns")
    household = column(np.int32, below="citizens")  # its first member
    home = column(np.int32, below="buildings")
    work = column(np.int32, below="buildings")  # or school; 0 for those with neither
    commute = column(np.uint8, below=len(Way) + 1)  # 1 + the way that they got there today

    # The trip under way, or else the last one.
    origin = column(np.int32, below="tiles")
    goal = column(np.int32, below="tiles")
    set_out = column(np.int64)  # second
    chances = column(np.uint8, width=4, below=101)  # of a car, taxi, bicycle and electric car
    way = column(np.uint8, below=len(Way))
    setback = column(np.uint8, below=len(Setback))
    failure = column(np.uint8, below=len(Failure))

    activity = column(np.uint8, below=len(Activity))
    place = column(np.int32, below="tiles")  # where the activity began
    since = column(np.int64)  # the seconds at which it began and ends
    due = column(np.int64)
    stop = column(np.int32, below="stops")  # where they board
    alight = column(np.int32, below="stops")
    last_stop = column(np.int32, below="stops")  # where the final ride ends
    vehicle = column(np.int32, below="vehicles")  # that they ride in

    # The two ends of their last abandoned trip, and the second until which it counts as demand.
    unserved = column(np.int32, width=2, below="tiles")
    unserved_until = column(np.int64)


class Cyclists(Table):
    citizen = column(np.int32, below="citizens")  # 0 in a free row
    segment = column(np.int32, below="segments")
    onward = column(np.int32, below="segments")  # 0 if this is the last
    route = column(np.int64)
    entered = column(np.int64)  # the steps at which they reach the segment's two ends
    leaves = column(np.int64)


class Ages(Table):
    """A row for each `Age`: its chances, and its trips since the start."""

    chances = column(np.uint8, width=len(Chances._fields), below=101)
    rolled = column(np.int64, width=len(Mode))
    ended = column(np.int64, width=len(Way))


class Months(Table):
    """Row n is the end of the game's nth month."""

    ended = column(np.int64, width=len(Age) * len(Way))  # as `Ages.ended` then stood
