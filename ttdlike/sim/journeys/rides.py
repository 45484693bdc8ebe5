"""Every ride that can be made without changing, and how long it feels.

Several lines may serve the same ride. These are the field's *common lines*: a rider takes the
first to come of the quicker ones, so their frequencies add up. With frequencies f, which are one
over each line's own wait, and riding times t:

    wait = 1 / sum(f)          ride = sum(f t) / sum(f)

The best set is found by taking lines from the quickest on, for as long as the next one's ride
alone feels shorter than the wait and the ride with the set so far.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.kernels import kernel

WAITING_COUNTS = 2  # a wait feels this many times as long as a ride


class Offers(NamedTuple):
    """What each line offers for each ride, sorted by the two stops and then by `felt`."""

    board: Ints
    alight: Ints
    line: Ints
    wait: Ints  # all times are in milliseconds
    ride: Ints
    felt: Ints  # the ride, made longer by crowding and by a high fare


class Rides(NamedTuple):
    """Sorted by the stop where they begin, and then by the one where they end."""

    first: Ints  # each stop's first ride; one more element ends the last stop's range
    alight: Ints
    line: Ints  # the line that most riders would take
    wait: Ints
    ride: Ints
    felt: Ints  # the wait and the ride


@kernel
def combine(offers: Offers, stop_count: int) -> Rides:
    most, count, start = len(offers.board), 0, 0
    first, found = np.zeros(stop_count + 1, np.int64), np.zeros((5, most), np.int64)
    rides = Rides(first, found[0], found[1], found[2], found[3], found[4])
    while start < most:
        board, alight, end = offers.board[start], offers.alight[start], start
        frequency = riding = felt_riding = 0.0
        likeliest = start
        while end < most and offers.board[end] == board and offers.alight[end] == alight:
            if offers.felt[end] * frequency < WAITING_COUNTS + felt_riding:
                frequency += 1 / offers.wait[end]
                riding += offers.ride[end] / offers.wait[end]
                felt_riding += offers.felt[end] / offers.wait[end]
                likeliest = end if offers.wait[end] < offers.wait[likeliest] else likeliest
            end += 1
        rides.alight[count], rides.line[count] = alight, offers.line[likeliest]
        rides.wait[count], rides.ride[count] = round(1 / frequency), round(riding / frequency)
        rides.felt[count] = round((WAITING_COUNTS + felt_riding) / frequency)
        first[board + 1] += 1
        count, start = count + 1, end
    for stop in range(stop_count):
        first[stop + 1] += first[stop]
    return rides
