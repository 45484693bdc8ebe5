"""The transport network and what runs on it."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeAlias

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.town_scale import LONGEST_DAY_STRETCH
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import SHAPES
from ttdlike.language import tr
from ttdlike.world.state.table import Table, column, text_column, unpack_text
from ttdlike.world.state.tiles import MAX_COMPANY, MAX_LEVEL, MAX_SIZE

MAX_STOPS_PER_LINE = 64  # waypoints count too
DEPARTURES_KEPT = 21  # at each call, which gives the last 20 gaps

# What a line must pass: a stop, by its id, or a waypoint, by its tile.
RoutePoint: TypeAlias = int | Tile

# A vehicle's path is the next few segments that it drives: one it has left, the one under its
# rear bumper, and those ahead.
PATH_SLOTS = 10
BEHIND, REAR = 0, 1

# A vehicle aims for a position in its line's list of stops, or else it is one of these.
HOMEWARD, PARKING = -1, -2

WIDEST_SWEEP = 4_000  # mm from one lane to the next


class PoleState(IntEnum):
    ON_WIRE = 0
    STOWED = 1
    SPRUNG = 2


class Manoeuvre(IntEnum):
    NONE = 0
    ASKING = 1  # to be let into the next lane
    SWEEPING = 2  # across from it
    PASSING = 3  # a bus that stands in its bay


class Stops(Table):
    name = text_column()
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once demolished
    for_goods = column(np.uint8, below=2)
    shelter = column(np.int16, below="shelters")
    boarded = column(np.int64)
    gave_up = column(np.int64)
    collected_until = column(np.int64, least=None)  # what works made after this second is waiting

    def title(self, stop: int) -> str:
        return unpack_text(self.name[stop])

    def tile(self, stop: int) -> Tile:
        return self.x.item(stop), self.y.item(stop)


class Depots(Table):
    name = text_column()  # empty until the player gives one
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once demolished

    def title(self, depot: int) -> str:
        return unpack_text(self.name[depot]) or tr("Depot {depot}", depot=depot)

    def tile(self, depot: int) -> Tile:
        return self.x.item(depot), self.y.item(depot)


class Substations(Table):
    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once demolished
    limit = column(np.int32, below=1 << 16)  # amperes
    amps = column(np.int32)
    strain = column(np.int32)  # percent over the limit, summed over seconds
    off_until = column(np.int64)  # second
    trips = column(np.int32)

    def tile(self, substation: int) -> Tile:
        return self.x.item(substation), self.y.item(substation)


class Lines(Table):
    name = text_column()  # empty until the player gives one
    colour = column(np.int32, below=(1 << 24) + 1)  # 1 + 0xRRGGBB, or 0 for the default colour
    owner = column(np.uint8, below=MAX_COMPANY + 1)  # 0 once closed
    model = column(np.int16, below="models")
    livery = text_column()  # by name, so that it outlasts a change of model
    # The line's route points, padded with 0. Waypoints are negative: see `stop_row`.
    stops = column(np.int32, width=MAX_STOPS_PER_LINE, least=-(MAX_SIZE**2), below="stops")
    even_spacing = column(np.uint8, below=2)
    service = column(np.uint8, width=3, below=101)  # percent of its vehicles, by `Period`
    running = column(np.int32)  # vehicles on the road when the timetable was last published
    next_from_depot = column(np.int64)  # the second from which its depot may send out another
    stops_served = column(np.int64)
    passengers = column(np.int64)
    crates = column(np.int64)
    fares = column(np.int64)
    running_costs = column(np.int64)
    profits = column(np.int64, width=12, least=None)  # by calendar month, for the last year
    # By month, in a ring two days long. The rest is room for a map with longer days.
    past_profits = column(np.int64, width=80 * LONGEST_DAY_STRETCH, least=None)
    opened = column(np.int32)  # month
    autoreplace = column(np.uint8, below=2)

    def title(self, line: int) -> str:
        return unpack_text(self.name[line]) or tr("Line {line}", line=line)

    def livery_name(self, line: int) -> str:
        return unpack_text(self.livery[line])

    def stop_list(self, line: int) -> list[int]:
        return [stop for stop in self.stops[line].tolist() if stop > 0]

    def route_points(self, line: int) -> list[RoutePoint]:
        packed = filter(None, self.stops[line].tolist())
        return [each if each > 0 else divmod(-1 - each, MAX_SIZE) for each in packed]


def stop_row(points: Sequence[RoutePoint]) -> list[int]:
    """A line's route points as `Lines.stops` holds them."""
    packed = [
        -1 - (each[0] * MAX_SIZE + each[1]) if isinstance(each, tuple) else each for each in points
    ]
    return packed + [0] * (MAX_STOPS_PER_LINE - len(packed))


class CallLog(Table):
    """What has been measured at each call that some line has made. Times are in milliseconds."""

    line = column(np.int32, below="lines")
    stop = column(np.int32, below="stops")
    kerb = column(np.int32)
    boarded = column(np.int64)
    alighted = column(np.int64)
    left_behind = column(np.int64)
    # Means, in which recent vehicles count most. 0 until one has been measured.
    tiles = column(np.int32)  # from the call before; when they change, the run is measured anew
    run = column(np.int32)
    dwell = column(np.int32)
    hold = column(np.int32)
    # The last departures, each in the slot of its number.
    departures = column(np.int64)
    left_at = column(np.int64, width=DEPARTURES_KEPT)
    vehicle = column(np.int32, width=DEPARTURES_KEPT, below="vehicles")
    load = column(np.int32, width=DEPARTURES_KEPT)
    boarders = column(np.int32, width=DEPARTURES_KEPT)
    waited = column(np.int32, width=DEPARTURES_KEPT)  # seconds
    refused = column(np.int32, width=DEPARTURES_KEPT)
    # These hold the timetable as it was last published: see `sim.lines.timetable`.
    expected_run = column(np.int32)
    expected_dwell = column(np.int32)
    expected_hold = column(np.int32)
    expected_load_percent = column(np.int32, below=101)
    expected_wait_percent = column(np.int32, below=1_000)  # of the wait with even gaps and room


class Vehicles(Table):
    """A company's vehicle has a line, and a car has a driver or a flow. A free row has none."""

    line = column(np.int32, below="lines")
    driver = column(np.int32, below="citizens")
    flow = column(np.int32, below="flows")
    route = column(np.int64)  # a car's turns: see `wayfinding`
    model = column(np.int16, below="models")
    path = column(np.int32, width=PATH_SLOTS, below="segments")  # REAR is 0 off the road
    aims = column(np.int8, width=PATH_SLOTS, least=PARKING, below=MAX_STOPS_PER_LINE)  # after each
    along = column(np.int32)  # mm from the start of the REAR segment to the rear bumper
    speed = column(np.int32, below=1 << 18)  # mm a second
    cleared = column(np.int8, below=PATH_SLOTS)  # segments, from REAR on, whose junctions it holds
    manoeuvre = column(np.uint8, below=len(Manoeuvre))
    # Millimetres from the middle of its lane towards the kerb, and the change in the last step.
    aside = column(np.int16, least=-WIDEST_SWEEP, below=WIDEST_SWEEP + 1)
    drift = column(np.int16, least=-WIDEST_SWEEP, below=WIDEST_SWEEP + 1)
    passing = column(np.int32)  # mm to go until it is clear of the bus that it passes
    drawn_up = column(np.uint8, below=2)  # at a stop, with its doors yet to open
    dwell = column(np.int32)  # steps left at a stop
    hold = column(np.int32)  # the last steps of `dwell`, which only keep vehicles apart
    waited = column(np.int32)  # steps for which traffic has kept it standing
    load = column(np.int32)  # passengers
    crates = column(np.int32)
    loaded_at = column(np.int32, below="stops")
    bought = column(np.int32, least=None)  # month; before 0 in a scenario's old fleet
    profit = column(np.int64, least=None)
    retiring = column(np.uint8, below=2)  # takes on nobody, and goes in to be replaced once empty
    off_duty = column(np.uint8, below=2)  # like `retiring`, but it goes in to rest
    last_call = column(np.int32, below="calls")  # 0 if it is not on its line's circuit
    # The millisecond at which it left that call, or will. For a car, the one at which it left the
    # kerb or began to wait there.
    left_at = column(np.int64)
    # The state that the poles are moving to, the one they left, and the step at which they set off.
    poles = column(np.uint8, below=len(PoleState))
    poles_before = column(np.uint8, below=len(PoleState))
    poles_moved = column(np.int64)
    hurried = column(np.uint8, below=2)  # its driver does not ease off for switches
    charge = column(np.int32)  # Wh
    # These are as of the last whole second.
    speed_before = column(np.int32, below=1 << 18)
    amps = column(np.int32, least=None)
    sag = column(np.int16, least=-1_000, below=1_000)  # volts below the supply's

    def on_road(self) -> Ints:
        return np.flatnonzero(self.path[:, REAR] != 0)

    def in_service(self) -> Ints:
        """The companies' vehicles that are on the road."""
        return np.flatnonzero((self.path[:, REAR] != 0) & (self.line != 0))

    def free_rows(self) -> Ints:
        return np.flatnonzero((self.line == 0) & (self.driver == 0) & (self.flow == 0))[1:]

    def clear_motion(self, ids: Ints | int) -> None:
        """Take vehicles off the road."""
        self.set(ids, path=0, along=0, speed=0, cleared=0, waited=0, left_at=0)
        self.set(ids, manoeuvre=0, aside=0, drift=0, passing=0, drawn_up=0)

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
    # Where the train's lower end is on the railways' axis, and the range that it runs over.
    along = column(np.int64, below=1 << 40)
    first = column(np.int64, below=1 << 40)
    last = column(np.int64, below=1 << 40)
    backwards = column(np.uint8, below=2)
    speed = column(np.int32, below=1 << 18)
    dwell = column(np.int32)
