"""The loops that solve a reduced network for one set of loads. See `resistor_network`."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints, Records, record
from ttdlike.kernels import hot_kernel

_FORK = record(
    share=np.float64, other_share=np.float64, here=np.uint32, there=np.uint32, other=np.uint32
)


class Removals(NamedTuple):
    """The links of the nodes that were taken out, in that order."""

    here: Ints  # the node that went
    there: Ints
    share: Floats  # of its load


def joined(rounds: Iterable[Removals]) -> Removals:
    none = Removals(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    return Removals(*map(np.concatenate, zip(none, *rounds, strict=True)))


def forks_of(removals: Removals) -> Records:
    """Each node's links two at a time, since most nodes have just two. An odd one is halved."""
    _, which, counts = np.unique(removals.here, return_inverse=True, return_counts=True)
    is_last = np.diff(removals.here, append=-1) != 0
    copies = 1 + (is_last & (counts[which] % 2 == 1))
    here, there, share = (each.repeat(copies) for each in (*removals[:2], removals.share / copies))
    forks = np.zeros(len(here) // 2, _FORK)
    forks["here"], forks["there"], forks["other"] = here[::2], there[::2], there[1::2]
    forks["share"], forks["other_share"] = share[::2], share[1::2]
    return forks


@hot_kernel
def find_sags(forks: Records, ohms: Floats, loads: Floats, sag: Floats) -> None:
    """Pass the loads down to the last node that was taken out, and the sags back up."""
    for node in range(len(sag)):
        sag[node] = loads[node]
    for index in range(len(forks)):
        fork = forks[index]
        load = sag[fork.here]
        sag[fork.there] += load * fork.share
        sag[fork.other] += load * fork.other_share
    for node in range(len(sag)):
        sag[node] *= ohms[node]
    for done in range(len(forks)):
        fork = forks[np.uint64(len(forks) - 1 - done)]
        sag[fork.here] += sag[fork.there] * fork.share + sag[fork.other] * fork.other_share
