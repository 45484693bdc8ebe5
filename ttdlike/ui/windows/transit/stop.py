"""One stop: who waits there, and the lines that call."""

from functools import partial

import numpy as np

from ttdlike.commands.company.rename import Rename
from ttdlike.commands.transit.shelters import SetShelter
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, tr_as
from ttdlike.queries.lines.figures import waits_at
from ttdlike.sim.citizens.passengers import PATIENCE_SECONDS
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import labelled
from ttdlike.ui.kit.widgets import Button, Label, Widget
from ttdlike.ui.windows.details import Details, fact, heading, line_row
from ttdlike.ui.windows.renaming import renamer
from ttdlike.ui.windows.transit.line_panels.cells import seconds_text
from ttdlike.ui.windows.transit.shelters import seats_hint, shelter_button
from ttdlike.world.availability import shelters_on_sale
from ttdlike.world.lookup import is_drive_in
from ttdlike.world.state.people import Activity

_GOALS_LISTED, _LINES_LISTED, _SHELTERS_LISTED = 4, 4, 6


class StopWindow(Details):
    _choosing = False  # whether the list of shelters takes the place of the rest

    def rows(self) -> list[Widget]:
        world, stops = self.world, self.world.stops
        self.title, self.rename = stops.title(self.id), None
        if stops.owner[self.id] == self.session.company:
            self.rename = renamer(self.session, self.title, partial(Rename, stop=self.id))
        if not stops.owner[self.id]:
            return [Label(tr_as("a stop", "It has been demolished."))]
        if self._choosing:
            return self._shelter() + self._shelters()
        waiting = waiting_at_stops(world).item(self.id)
        rows = [fact(tr("Crates waiting"), waiting)] if stops.for_goods[self.id] else self._queue()
        rows += self._shelter()
        calling = np.flatnonzero((world.lines.stops == self.id).any(1)).tolist()
        lines = self.page([line_row(self.session, line) for line in calling], _LINES_LISTED)
        return [
            *rows,
            heading(tr("Lines")),
            *(lines or [Label(tr("None calls here."), theme.QUIET)]),
        ]

    def tiles(self) -> list[Tile]:
        return [self.world.stops.tile(self.id)]

    def _on_sale(self) -> list[int]:
        world = self.world
        return shelters_on_sale(
            world, is_drive_in(world, self.id), world.stops.for_goods.item(self.id)
        )

    def _shelter(self) -> list[Widget]:
        world, number = self.world, self.world.stops.shelter.item(self.id)
        if not number and len(self._on_sale()) < 2:
            return []
        shelter, is_own = world.shelters[number], world.stops.owner[self.id] == self.session.company
        name = Button(
            tr(shelter.name), name="shelter", compact=True, max_width=190, active=self._choosing
        )
        name.action = self._toggle_list if is_own else None
        rows: list[Widget] = [labelled(tr("Shelter"), name)]
        if shelter.capacity:
            rows.append(fact(tr("Seats"), shelter.capacity, seats_hint()))
        return rows

    def _shelters(self) -> list[Widget]:
        now = self.world.shelters[self.world.stops.shelter.item(self.id)].key
        row = partial(shelter_button, self.session, now, self._choose)
        return self.page_of(self._on_sale(), row, _SHELTERS_LISTED)

    def _toggle_list(self) -> None:
        self._choosing, self.scroll = not self._choosing, 0

    def _choose(self, key: str) -> None:
        self.session.execute(SetShelter(self.id, key), self.world.stops.tile(self.id))
        self._toggle_list()

    def _queue(self) -> list[Widget]:
        world, citizens, stops = self.world, self.world.citizens, self.world.stops
        queue = np.flatnonzero(
            (citizens.stop == self.id) & (citizens.activity == Activity.WAITING.value)
        )
        goals = np.bincount(citizens.alight[queue])
        wanted = [stop for stop in np.argsort(-goals, kind="stable")[:_GOALS_LISTED] if goals[stop]]
        longest = (world.second - citizens.since[queue]).max(initial=0)
        waits, lately = waits_at(world, self.id), tr("Over each line's last 21 departures each way")
        return [
            fact(tr("Waiting"), len(queue)),
            *(
                fact("    " + tr("for {stop}", stop=stops.title(stop)), goals.item(stop))
                for stop in wanted
            ),
            fact(tr("Longest wait now"), seconds_text(longest)),
            fact(tr("Mean wait lately"), seconds_text(waits.mean_seconds), lately),
            fact(tr("Left behind lately"), waits.lately_left_behind, lately),
            fact(tr("Left behind so far"), waits.left_behind, tr("By vehicles that had no room")),
            fact(tr("Boarded so far"), stops.boarded.item(self.id)),
            fact(
                tr("Gave up so far"),
                stops.gave_up.item(self.id),
                tr("After {seconds} s", seconds=PATIENCE_SECONDS),
            ),
        ]
