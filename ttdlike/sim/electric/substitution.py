"""The loops that solve a reduced network for one set of loads. See `resistor_network`."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.kernels import hot_kernel


class Removals(NamedTuple):
    """The links of the nodes that were taken out, in that order. Both ends are unsigned."""

    here: Ints  # the node that went
    there: Ints
    share: Floats  # of its load


@hot_kernel
def pass_loads_down(removals: Removals, loads: Floats) -> None:
    here, there, share = removals
    for link in range(len(here)):
        loads[there[link]] += loads[here[link]] * share[link]


@hot_kernel
def pass_sags_up(removals: Removals, sag: Floats) -> None:
    here, there, share = removals
    for done in range(len(here)):
        link = np.uint64(len(here) - 1 - done)
        sag[here[link]] += sag[there[link]] * share[link]


@hot_kernel
def add_rows(weights: Floats, rows: Floats, total: Floats) -> None:
    """Add each row times its weight, in order, so that every processor gives the same bits."""
    for row in range(len(rows)):
        weight = weights[row]
        for column in range(len(total)):
            total[column] += weight * rows[row, column]
