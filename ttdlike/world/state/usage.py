"""What companies' vehicles have lately used, so that undo does not refund it.

This is not state. Only the undo history reads it, and a loaded game starts without one.
"""

import numpy as np

from ttdlike.arrays import Bools
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import HALTS
from ttdlike.world.state.tiles import MAX_COMPANY
from ttdlike.world.state.traffic import Segments
from ttdlike.world.state.transport import BEHIND, REAR, Lines, Substations, Vehicles


class Usage:
    def __init__(self, segments: Segments) -> None:
        self._segments = segments
        # These two are indexed by company and then by segment.
        self._driven = np.zeros((MAX_COMPANY + 1, 0), bool)
        self._called = self._driven.copy()
        self.vehicles: set[int] = set()  # that have called at a stop
        self.substations: set[int] = set()  # that have supplied current

    def note(self, vehicles: Vehicles, lines: Lines, substations: Substations) -> None:
        """Call this once a second. A call lasts longer, and so does driving across two tiles."""
        if len(self._segments) > self._driven.shape[1]:
            room = (0, 0), (0, len(self._segments))
            self._driven, self._called = np.pad(self._driven, room), np.pad(self._called, room)
        # Cars count for company 0, and vehicles off the road drive segment 0. Neither is read.
        owners, calling = lines.owner.take(vehicles.line), np.flatnonzero(vehicles.dwell > 0)
        starts = owners.astype(np.intp) * self._driven.shape[1]
        for slot in (BEHIND, REAR):
            self._driven.ravel()[starts + vehicles.path[:, slot]] = True
        # A long vehicle's rear is on the tile before its stop.
        rows = vehicles.path[calling, REAR : REAR + 2]
        self._called[owners[calling, None], rows * HALTS[self._segments.shape[rows]]] = True
        self.vehicles.update(calling.tolist())
        self.substations.update(np.flatnonzero(substations.amps).tolist())

    def tiles_driven(self, company: int) -> set[Tile]:
        return self._tiles(self._driven[company])

    def tiles_called_at(self, company: int) -> set[Tile]:
        return self._tiles(self._called[company])

    def _tiles(self, marked: Bools) -> set[Tile]:
        rows, segments = np.flatnonzero(marked[1:]) + 1, self._segments
        return set(zip(segments.x[rows].tolist(), segments.y[rows].tolist(), strict=True))
