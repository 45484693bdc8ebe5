"""The loops that solve a reduced network for one set of loads. See `resistor_network`."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.kernels import hot_kernel


class Removals(NamedTuple):
    """The links of the nodes that were taken out, in that order."""

    here: Ints  # the node that went
    there: Ints
    share: Floats  # of its load


NO_REMOVALS = Removals(np.zeros(0, int), np.zeros(0, int), np.zeros(0))


def joined(rounds: Iterable[Removals]) -> Removals:
    """One round after another, with the unsigned ends that the kernel reads fastest."""
    here, there, share = map(np.concatenate, zip(*rounds, strict=True))
    return Removals(here.astype(np.uint32), there.astype(np.uint32), share)


@hot_kernel
def find_sags(removals: Removals, ohms: Floats, loads: Floats, sag: Floats) -> None:
    """Pass the loads down to the last node that was taken out, and the sags back up."""
    here, there, share = removals
    for node in range(len(sag)):
        sag[node] = loads[node]
    for link in range(len(here)):
        sag[there[link]] += sag[here[link]] * share[link]
    for node in range(len(sag)):
        sag[node] *= ohms[node]
    for done in range(len(here)):
        link = np.uint64(len(here) - 1 - done)
        sag[here[link]] += sag[there[link]] * share[link]
