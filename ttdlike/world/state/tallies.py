"""What happened in each town, month by month, and which company did it."""

from enum import IntEnum

import numpy as np

from ttdlike.world.state.table import Table, column


class Tally(IntEnum):
    # These are of a town's own citizens, and are kept under company 0.
    TRIPS = 0  # that ended, in any way
    BY_TRANSIT = 1
    BY_CAR = 2  # or taxi
    GIVEN_UP = 3
    # These are of a company, in the town nearest to where they happened.
    BOARDED = 4
    SECONDS_WAITED = 5  # by those who boarded
    VEHICLE_SECONDS = 6  # on the road
    VEHICLE_METRES = 7
    FUMES = 8  # an engine's seconds in the town, each counted by its zone: 1 at the edge, up to 4
    NOISE = 9  # the same for every vehicle, times its kind's `NUISANCE`
    DEMOLISHED = 10  # buildings, less those that undo has put back


class Tallies(Table):
    """A row for each month, town and company that has anything to count, in order of months."""

    month = column(np.int32)
    town = column(np.int32, below="towns")
    company = column(np.uint8, below="companies")
    counts = column(np.int64, width=len(Tally), least=None)
