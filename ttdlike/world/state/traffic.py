"""The ways across tiles that traffic has used, what was measured on them, and sandboxes' flows."""

from enum import IntEnum

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import ENTRY, IN_SECOND_LANE, SHAPES
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.world.state.regulations import Major
from ttdlike.world.state.table import Table, column
from ttdlike.world.state.tiles import MAX_COMPANY, MAX_LEVEL

LANES_PER_NODE = 8
FASTEST = 100_000  # mm a second
MAX_FLOWS, MOST_CARS_AN_HOUR = 5_000, 7_200


class Junction(IntEnum):
    NONE = 0
    PRIORITY = 1
    SIGNALS = 2
    LEVEL_CROSSING = 3
    WIDE_BEND = 4  # where a long vehicle needs both lanes


class Nodes(Table):
    """Each tile that has a segment. A bridge and the road beneath it have a node each."""

    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    level = column(np.int32, least=-1, below=MAX_LEVEL + 1)  # of the road's lower edge
    # These are copied from the map, and again whenever the tile is edited.
    road = column(np.int32, below="places")  # the place that stores the road: on a span, its start
    junction = column(np.uint8, below=len(Junction))
    major = column(np.uint8, below=len(Major))
    regulation = column(np.uint16)
    # The steps by which signals run ahead of the clock, and for which they have held this green.
    shift = column(np.int32)
    held = column(np.int32)
    # These are by the edge that vehicles enter by. See `sim.traffic.counts`.
    lost = column(np.int32, width=4)
    passed = column(np.int32, width=4)
    delay = column(np.int32, width=4)  # the milliseconds that a vehicle has lately lost here
    flow = column(np.int32, width=4)  # vehicles an hour
    # The milliseconds that each company's vehicles lost here, fading month by month.
    hold_ups = column(np.int32, width=MAX_COMPANY + 1)


class Segments(Table):
    """Each way across a tile that some vehicle has planned to take."""

    x = column(np.int32, below="size")
    y = column(np.int32, below="size")
    level = column(np.int32, below=MAX_LEVEL + 1)  # of the road at the entry edge
    shape = column(np.int32, below=len(SHAPES))
    length = column(np.int32)  # mm
    node = column(np.int32, below="nodes")
    lane = column(np.int32)  # see `lane_number`
    # These are copied from the map, and again whenever the tile is edited.
    limit = column(np.int32, below=FASTEST + 1)  # mm a second
    grip = column(np.int32, below=256)  # 128ths
    wide = column(np.uint8, below=2)  # with a second lane
    beside = column(np.int32, below="segments")  # the same way in the other lane, if there is one
    low_wires = column(np.int32, below=LOW_THROUGHOUT + 1)
    wire_lift = column(np.int16, least=None)  # mm from our wires up to those that a pack paints
    # A car's next segment, by the edge that it will leave that by. 0 until one has gone that way.
    onward = column(np.int32, width=4, below="segments")
    # Traffic adds to these, and they fade month by month.
    nuisance = column(np.int32)
    delay = column(np.int32)  # seconds for which vehicles stood here


class Flows(Table):
    """Cars that a sandbox sends from one place to another."""

    start = column(np.int32, below="places")
    goal = column(np.int32, below="places")
    per_hour = column(np.int32, below=MOST_CARS_AN_HOUR + 1)
    waiting = column(np.int32)  # for their turn to enter
    arrived = column(np.int64)
    millis = column(np.int64)  # that those spent on the road


def lane_number(node: Ints | int, shape: Ints | int) -> Ints:
    """The two lanes that enter a node by one edge differ in the lowest bit alone."""
    number: Ints = node * LANES_PER_NODE + 2 * ENTRY[shape] + IN_SECOND_LANE[shape]
    return number
