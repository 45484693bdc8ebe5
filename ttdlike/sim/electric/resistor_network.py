"""Solves a network of resistors that is fed through rectifiers. It knows nothing of the game.

The unknowns are *sags*: how far each node is below the supply's voltage. A node that is no feed
can be taken out of the network exactly, by joining each pair of its neighbours and sharing its
load among them (the star-mesh transform):

    a --g1-- n --g2-- b      becomes      a --g1 g2 / (g1 + g2)-- b

Each round removes many nodes at once, no two of them neighbours, until a core is left that is small
enough to take apart node by node, feeds and all. That is done once for each edit of the network. A
new set of loads then costs one pass down the removals and one pass back up.

A feed that is off, or whose rectifier would have to run backwards, stays in the network. It is
given a load of its own that takes exactly what it supplies, so nothing is taken apart again.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.sim.electric import elimination
from ttdlike.sim.electric.substitution import Removals, find_sags, forks_of, joined

_SMALL_CORE, _MOST_NEIGHBOURS = 48, 14
_NEGLIGIBLE_AMPS = 1e-6


class LoadFlow(NamedTuple):
    sag: Floats  # by node
    supplied: Floats  # by feed


class _Links(NamedTuple):
    """Resistors, sorted by `here`. Each appears twice, once from either end."""

    here: Ints
    there: Ints
    siemens: Floats


class ResistorNetwork:
    def __init__(self, size: int, ends: Ints, ohms: Floats, feeds: Ints, feed_ohms: float) -> None:
        """`ends` are [resistor, 2] nodes, and `feeds` the node of each feed."""
        self.feeds, self._feed_ohms = feeds, feed_ohms
        self.section = _sections(size, ends)  # equal for nodes that are joined
        self.section_count = int(self.section.max()) + 1
        fed = np.isin(self.section[ends[:, 0]], self.section[feeds])
        one, other = ends[fed].T
        links = _merged(np.append(one, other), np.append(other, one), np.tile(1 / ohms[fed], 2))
        self._ohms = np.zeros(size)  # from each removed node to all its neighbours at once
        rounds = []
        while len(nodes := _removable(size, links, feeds)):
            links, removals = self._remove(nodes, links)
            rounds.append(removals)
        self._forks = forks_of(joined([*rounds, self._remove_core(links)]))
        self._couplings: dict[int, Floats] = {}

    def live(self, on: Bools) -> Bools:
        """The nodes that these feeds reach."""
        reached = np.zeros(len(self.section), bool)
        reached[self.section[self.feeds[on]]] = True
        live: Bools = reached[self.section]
        return live

    def solve(self, loads: Floats, on: Bools) -> LoadFlow:
        """`loads` are amperes by node, and `on` says which feeds are switched on.

        The loads must add up to 0 or more in each live section, and be 0 in any other.
        """
        sag = self._sags(loads)
        at_feeds = sag[self.feeds]
        supplied = at_feeds / self._feed_ohms
        # A dead section keeps its feeds connected, or its voltage would be undefined.
        if on.all() or not (idle := ~on & self.live(on)[self.feeds]).any():
            idle = supplied < -_NEGLIGIBLE_AMPS
        if not idle.any():
            return LoadFlow(sag, supplied)
        while True:
            coupling = np.array([self._coupling(feed) for feed in np.flatnonzero(idle).tolist()])
            system = self._feed_ohms * np.eye(len(coupling)) - coupling[:, idle]
            taken = elimination.solve(system, at_feeds[idle])
            added = np.add.accumulate(taken[:, None] * coupling)[-1]
            supplied = (at_feeds + added) / self._feed_ohms * ~idle
            # Blocking a feed only raises the voltage, so no blocked feed conducts again.
            if not (backwards := supplied < -_NEGLIGIBLE_AMPS).any():
                own_loads = np.bincount(self.feeds[idle], taken, len(loads))
                return LoadFlow(self._sags(loads + own_loads), supplied)
            idle |= backwards

    def _sags(self, loads: Floats) -> Floats:
        """With every feed connected."""
        find_sags(self._forks, self._ohms, loads, sag := np.empty_like(loads))
        return sag

    def _coupling(self, feed: int) -> Floats:
        """The sag at each feed for an ampere drawn at this one."""
        if feed not in self._couplings:
            loads = np.zeros(len(self.section))
            loads[self.feeds[feed]] = 1
            self._couplings[feed] = self._sags(loads)[self.feeds]
        return self._couplings[feed]

    def _remove_core(self, links: _Links) -> Removals:
        core = np.union1d(links.here, self.feeds)
        here, there, fed_at = (
            np.searchsorted(core, each) for each in (links.here, links.there, self.feeds)
        )
        matrix = np.zeros((len(core),) * 2)
        matrix[here, there] = -links.siemens
        np.add.at(matrix, (here, here), links.siemens)
        np.add.at(matrix, (fed_at, fed_at), 1 / self._feed_ohms)
        removals, self._ohms[core] = elimination.factor(matrix)
        return Removals(core[removals.here], core[removals.there], removals.share)

    def _remove(self, nodes: Ints, links: _Links) -> tuple[_Links, Removals]:
        going = np.zeros(len(self.section), bool)
        going[nodes] = True
        here, there, siemens = (column[going[links.here]] for column in links)
        which = np.searchsorted(nodes, here)
        ohms = 1 / np.bincount(which, siemens)
        share = siemens * ohms[which]
        self._ohms[nodes] = ohms
        # Every ordered pair of one node's links.
        counts = np.bincount(which)[which]
        one = np.arange(len(which)).repeat(counts)
        offsets = np.cumsum(counts, dtype=np.int64) - counts - np.searchsorted(which, which)
        other = np.arange(len(one)) - offsets[one]
        one, other = one[one != other], other[one != other]
        mesh = there[one], there[other], siemens[one] * share[other]
        kept = ~going[links.here] & ~going[links.there]
        left = (np.append(old[kept], new) for old, new in zip(links, mesh, strict=True))
        return _merged(*left), Removals(here, there, share)


def _removable(size: int, links: _Links, feeds: Ints) -> Ints:
    """The nodes for the next round, or none if it would remove too few to be worth its cost."""
    degree = np.bincount(links.here, minlength=size)
    # Scrambling the ties lets a long chain lose a third of its nodes at once.
    rank = degree << 32 | np.arange(size) * 2_654_435_761 & 0xFFFF_FFFF
    chosen = (degree > 0) & (degree <= _MOST_NEIGHBOURS)
    chosen[feeds] = False
    chosen[links.here[chosen[links.there] & (rank[links.there] < rank[links.here])]] = False
    left = np.count_nonzero(degree)
    pays = left > _SMALL_CORE and np.count_nonzero(chosen) > left // 25
    return np.flatnonzero(chosen & pays)


def _merged(here: Ints, there: Ints, siemens: Floats) -> _Links:
    keys, which = np.unique(here.astype(np.int64) << 32 | there, return_inverse=True)
    return _Links(keys >> 32, keys & 0xFFFF_FFFF, np.bincount(which, siemens))


def _sections(size: int, ends: Ints) -> Ints:
    """For each node, the number of its connected part, counting from 0."""
    lowest = np.arange(size)
    while len(apart := (pairs := lowest[ends])[pairs[:, 0] != pairs[:, 1]]):
        np.minimum.at(lowest, apart.max(1), apart.min(1))
        while ((further := lowest[lowest]) != lowest).any():
            lowest = further
    return np.unique(lowest, return_inverse=True)[1]
