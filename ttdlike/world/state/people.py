"""Towns and their citizens. A *place* is a tile's number, x * size + y."""

from enum import IntEnum

import numpy as np

from ttdlike.content.names import clean_name
from ttdlike.content.travel import Age, Chances, Mode, Way
from ttdlike.geometry.edges import Tile
from ttdlike.world.state.table import Table, column, text_column, unpack_text

NEVER = 1 << 60
MAX_DISTRICTS = 255
MOST_RIDES = 5  # in one journey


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
    """The towns' buildings. A building's kind is kept in its tile."""

    place = column(np.int32, below="tiles")
    town = column(np.int32, below="towns")  # 0 once demolished
    appeal = column(np.int32, below=1_000)  # percent
    design = column(np.int16, below="designs")  # 1 + a position in `building_designs`, or 0


class Districts(Table):
    name = text_column()
    cycling = column(np.uint8, below=2)  # whether cycling is encouraged
    no_wires = column(np.uint8, below=2)

    def title(self, district: int) -> str:
        # An older save may hold a name that was never cleaned.
        return clean_name(unpack_text(self.name[district]))


class Activity(IntEnum):
    ABSENT = 0  # the blank row
    INDOORS = 1
    STARTING = 2  # about to look for a route, or to plan a journey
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
    TRANSIT_COMPARED_WELL = 4


class Failure(IntEnum):
    """Why a trip was abandoned."""

    NONE = 0
    UNRECORDED = 1  # it was abandoned in a release that kept no reasons
    WAITED_TOO_LONG = 2
    LINE_GONE = 3
    NO_STOP_NEAR_START = 4
    NO_STOP_NEAR_GOAL = 5
    NO_CONNECTION = 6
    LEFT_BEHIND = 7  # the vehicles that came were full
    TOO_DEAR = 8


class Citizens(Table):
    age = column(np.uint8, below=max(Age) + 1)
    town = column(np.int32, below="towns")
    household = column(np.int32, below="citizens")  # the household's first member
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
    since = column(np.int64)  # the activity runs from this second until `due`
    due = column(np.int64)
    stop = column(np.int32, below="stops")  # where they board
    alight = column(np.int32, below="stops")
    vehicle = column(np.int32, below="vehicles")  # the vehicle that they ride in

    # The citizen's journey by public transport. A new plan keeps the rides already made.
    legs = column(np.int32, width=2 * MOST_RIDES, below="stops")  # each ride's ends, padded with 0
    walks = column(np.uint8, width=MOST_RIDES + 1)  # tiles before each ride, and after the last
    rides_made = column(np.uint8, below=MOST_RIDES + 1)
    fare_paid = column(np.int32)
    left_behind = column(np.uint8, below=2)  # at the stop where they are waiting

    # The two ends of the last abandoned trip, and the second until which it counts as demand.
    unserved = column(np.int32, width=2, below="tiles")
    unserved_until = column(np.int64)
    unserved_why = column(np.uint8, below=len(Failure))
    unserved_stop = column(np.int32, below="stops")  # where they gave up, if it was at one


class Cyclists(Table):
    citizen = column(np.int32, below="citizens")  # 0 in a free row
    segment = column(np.int32, below="segments")
    onward = column(np.int32, below="segments")  # 0 until chosen, and after the last
    route = column(np.int64)
    entered = column(np.int64)  # the steps at which they reach the segment's two ends
    leaves = column(np.int64)


class Ages(Table):
    """A row for each `Age`: its chances, and its trips since the start."""

    chances = column(np.uint8, width=len(Chances._fields), below=101)
    rolled = column(np.int64, width=len(Mode))
    ended = column(np.int64, width=len(Way))
    gave_up = column(np.int64, width=len(Failure))


class Months(Table):
    """Row n is the end of the game's nth month."""

    ended = column(np.int64, width=len(Age) * len(Way))  # as `Ages.ended` then stood
    gave_up = column(np.int64, width=len(Failure))  # the same, for all ages together
