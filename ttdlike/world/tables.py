"""Everything in a game that is not a tile."""

from enum import IntEnum

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Age, Mode
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import SHAPES
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.world.table import Table, column, text_column, unpack_text
from ttdlike.world.tiles import MAX_COMPANY, MAX_LEVEL

MAX_STOPS_PER_LINE = 64

# A vehicle holds a window of the segments that it drives: one it has left, the one under its
# rear bumper, and those ahead.
WINDOW = 8
BEHIND, REAR = 0, 1

# A vehicle aims for a position in its line's list of stops, or else it is one of these.
HOMEWARD, PARKING = -1, -2


class Companies(Table):
    money = column(np.int64, least=None)


class Towns(Table):
    name = text_column()
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    radius = column(np.int32, below="size")  # no building lies further out along either axis

    def title(self, town: int) -> str:
        return unpack_text(self.name[town])

    def tile(self, town: int) -> Tile:
        return self.x.item(town), self.y.item(town)


class Stops(Table):
    name = text_column()
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once demolished
    for_goods = column(np.uint8, below=2)
    collected_until = column(np.int64, least=None)  # what works made after this second is waiting

    def title(self, stop: int) -> str:
        return unpack_text(self.name[stop])

    def tile(self, stop: int) -> Tile:
        return self.x.item(stop), self.y.item(stop)


class Depots(Table):
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once demolished

    def tile(self, depot: int) -> Tile:
        return self.x.item(depot), self.y.item(depot)


class Lines(Table):
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once closed
    model = column(np.int16, below="models")
    stops = column(np.int32, width=MAX_STOPS_PER_LINE, below="stops")  # padded with 0
    next_from_depot = column(np.int64)  # the second from which its depot may send out another
    last_departure = column(np.int64, width=2 * MAX_STOPS_PER_LINE)  # from each stop's two kerbs
    stops_served = column(np.int64)
    passengers = column(np.int64)
    crates = column(np.int64)
    fares = column(np.int64)
    running_costs = column(np.int64)

    def stop_list(self, line: int) -> list[int]:
        return [stop for stop in self.stops[line].tolist() if stop]


def stop_row(stops: list[int]) -> list[int]:
    """A list of stops as `Lines.stops` holds it."""
    return stops + [0] * (MAX_STOPS_PER_LINE - len(stops))


class Segments(Table):
    """Each way across a tile that some vehicle has planned to take."""

    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    level = column(np.int32, below=MAX_LEVEL + 1)  # of the road at the entry edge
    shape = column(np.int32, below=len(SHAPES))
    length = column(np.int32)  # mm
    # The first row that shares this one's tile and level, and its entry edge too. They number
    # junctions and lanes compactly, whatever the size of the map.
    node = column(np.int32, below="segments")
    lane = column(np.int32, below="segments")
    # Copied from the map, and again whenever the tile is edited.
    junction = column(np.uint8, below=2)
    braking = column(np.int32, below=1 << 24)  # mm needed to stop from the speed allowed here
    grip = column(np.int32, below=256)  # 128ths
    low_wires = column(np.int32, below=LOW_THROUGHOUT + 1)
    wire_lift = column(np.int16, least=None)  # mm from our wires up to those that a pack paints


class Vehicles(Table):
    line = column(np.int32, below="lines")  # 0 once sold
    model = column(np.int16, below="models")
    path = column(np.int32, width=WINDOW, below="segments")  # all 0 while in the depot
    aims = column(np.int8, width=WINDOW, least=PARKING, below=MAX_STOPS_PER_LINE)  # after each
    along = column(np.int32)  # mm from the start of the REAR segment to the rear bumper
    speed = column(np.int32, below=1 << 18)  # mm a second
    cleared = column(np.int8, below=WINDOW)  # segments, from REAR on, whose junctions it holds
    dwell = column(np.int32)  # steps left at a stop
    waited = column(np.int32)  # steps for which traffic has kept it standing
    load = column(np.int32)  # passengers
    crates = column(np.int32)
    loaded_at = column(np.int32, below="stops")

    def on_road(self) -> Ints:
        return np.flatnonzero(self.path[:, REAR])

    def of_line(self, line: int) -> Ints:
        return np.flatnonzero(self.line == line)


class Track(Table):
    """Every railway's tiles, in order."""

    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    level = column(np.int32, below=MAX_LEVEL + 1)
    shape = column(np.int32, below=len(SHAPES))
    start = column(np.int64, below=1 << 40)  # mm along the axis that all railways share
    train = column(np.int32, below="trains")


class Trains(Table):
    # Where its lower end is on the railways' axis, and the range that it runs over.
    along = column(np.int64, below=1 << 40)
    first = column(np.int64, below=1 << 40)
    last = column(np.int64, below=1 << 40)
    backwards = column(np.uint8, below=2)
    speed = column(np.int32, below=1 << 18)
    dwell = column(np.int32)


class Activity(IntEnum):
    ABSENT = 0  # the blank row
    INDOORS = 1
    ARRIVING = 2  # on the last stretch, by foot or private vehicle
    TO_STOP = 3
    WAITING = 4
    RIDING = 5


class Citizens(Table):
    """Places are tiles, as x * size + y."""

    age = column(np.uint8, below=max(Age) + 1)
    town = column(np.int32, below="towns")
    home = column(np.int32, below="tiles")
    work = column(np.int32, below="tiles")  # or school; home again for those with neither
    place = column(np.int32, below="tiles")  # where they are, or set out from
    goal = column(np.int32, below="tiles")
    activity = column(np.uint8, below=len(Activity))
    due = column(np.int64)  # the second at which the activity ends
    stop = column(np.int32, below="stops")  # where they board
    alight = column(np.int32, below="stops")
    last_stop = column(np.int32, below="stops")  # where the final ride ends
    vehicle = column(np.int32, below="vehicles")


class Trips(Table):
    """Counts since the start, in a row for each age."""

    rolled = column(np.int64, width=len(Mode))
    arrived = column(np.int64)
    abandoned = column(np.int64)
