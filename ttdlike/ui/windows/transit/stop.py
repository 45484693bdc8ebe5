"""One stop: who waits there, and the lines that call."""

from functools import partial

import numpy as np

from ttdlike.commands.company.rename import Rename
from ttdlike.geometry.edges import Tile
from ttdlike.queries.lines.figures import waits_at
from ttdlike.sim.citizens.passengers import PATIENCE_SECONDS
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Label, Widget
from ttdlike.ui.windows.details import Details, fact, heading, line_row
from ttdlike.ui.windows.renaming import renamer
from ttdlike.world.state.people import Activity

_GOALS_LISTED, _LINES_LISTED = 4, 4


class StopWindow(Details):
    def rows(self) -> list[Widget]:
        world, stops = self.world, self.world.stops
        self.title, self.rename = stops.title(self.id), None
        if stops.owner[self.id] == self.session.company:
            self.rename = renamer(self.session, self.title, partial(Rename, stop=self.id))
        if not stops.owner[self.id]:
            return [Label("It has been demolished.")]
        waiting = waiting_at_stops(world).item(self.id)
        rows = [fact("Crates waiting", waiting)] if stops.for_goods[self.id] else self._queue()
        calling = np.flatnonzero((world.lines.stops == self.id).any(1)).tolist()
        lines = self.page([line_row(self.session, line) for line in calling], _LINES_LISTED)
        return [*rows, heading("Lines"), *(lines or [Label("None calls here.", theme.QUIET)])]

    def tiles(self) -> list[Tile]:
        return [self.world.stops.tile(self.id)]

    def _queue(self) -> list[Widget]:
        world, citizens, stops = self.world, self.world.citizens, self.world.stops
        queue = np.flatnonzero(
            (citizens.stop == self.id) & (citizens.activity == Activity.WAITING.value)
        )
        goals = np.bincount(citizens.alight[queue])
        wanted = [stop for stop in np.argsort(-goals, kind="stable")[:_GOALS_LISTED] if goals[stop]]
        longest = (world.second - citizens.since[queue]).max(initial=0)
        waits, lately = waits_at(world, self.id), "Over each line's last 21 departures each way"
        return [
            fact("Waiting", len(queue)),
            *(fact(f"    for {stops.title(stop)}", goals.item(stop)) for stop in wanted),
            fact("Longest wait now", f"{longest} s"),
            fact("Mean wait lately", f"{waits.mean_seconds} s", lately),
            fact("Left behind lately", waits.lately_left_behind, lately),
            fact("Left behind so far", waits.left_behind, "By vehicles that had no room"),
            fact("Boarded so far", stops.boarded.item(self.id)),
            fact("Gave up so far", stops.gave_up.item(self.id), f"After {PATIENCE_SECONDS} s"),
        ]
