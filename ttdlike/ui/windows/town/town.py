"""One town: its people, how well they are served, and how it grows."""

from functools import partial

import numpy as np

from ttdlike.actors.town_growth import growth_percent
from ttdlike.commands.company.rename import Rename
from ttdlike.content.travel import Age
from ttdlike.language import tr
from ttdlike.sim.economy.council import rating
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.rows import labelled
from ttdlike.ui.kit.widgets import Button, Label, Widget
from ttdlike.ui.windows.details import Details, fact, heading, line_row
from ttdlike.ui.windows.network.reasons import reasons_button
from ttdlike.ui.windows.renaming import renamer
from ttdlike.ui.windows.town.council import CouncilWindow
from ttdlike.world.lookup import nearest_town
from ttdlike.world.state.people import Activity


class TownWindow(Details):
    def rows(self) -> list[Widget]:
        world, citizens = self.world, self.world.citizens
        self.title, local = world.towns.title(self.id), citizens.town == self.id
        self.rename = renamer(self.session, self.title, partial(Rename, town=self.id))
        ages = np.bincount(citizens.age[local], minlength=max(Age) + 1)
        doing = np.bincount(citizens.activity[local], minlength=len(Activity))
        carried = world.towns.carried.item(self.id)
        served = meter(carried, carried + world.towns.let_down.item(self.id), theme.GOOD)
        served.tooltip = tr("Of the trips that needed public transport lately, those that got it")
        lines = [
            line_row(self.session, line)
            for line in np.flatnonzero(world.lines.owner).tolist()
            if any(
                nearest_town(world, world.stops.tile(s)) == self.id
                for s in world.lines.stop_list(line)
            )
        ]
        return [
            fact(tr("People"), int(local.sum())),
            *(fact(f"    {tr(wording.AGES[age])}", ages.item(age)) for age in Age),
            fact(tr("Waiting at stops"), doing.item(Activity.WAITING)),
            fact(tr("Riding"), doing.item(Activity.RIDING)),
            labelled(
                tr("Served"),
                reasons_button(self.session, tr("Why not more?"), "town_reasons"),
                served,
            ),
            labelled(tr("Pace of growth"), meter(growth_percent(world, self.id), 100)),
            labelled(
                tr("Rating: {rating}", rating=rating(world, self.id, self.session.company)),
                Button(tr("Council"), name="town_council", compact=True, action=self._open_council),
            ),
            heading(tr("Lines")),
            *(self.page(lines, 3) or [Label(tr("None yet."), theme.QUIET)]),
        ]

    def _open_council(self) -> None:
        self.session.desktop.open(CouncilWindow(self.session, self.id))
