"""One substation: its load, and the larger or smaller ones that could replace it."""

from functools import partial

from ttdlike.commands.transit.substations import BuildSubstation, sizes_allowed
from ttdlike.content.prices import SUBSTATIONS, money_text
from ttdlike.geometry.edges import Tile
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Button, Label, Widget, labelled
from ttdlike.ui.windows.details import Details, fact


class SubstationWindow(Details):
    title = "Substation"

    def rows(self) -> list[Widget]:
        table = self.world.substations
        if not table.owner[self.id]:
            return [Label("It has been demolished.")]
        amps, limit = table.amps.item(self.id), table.limit.item(self.id)
        off_for = table.off_until.item(self.id) - self.world.second
        state = f"Tripped, for {off_for} s more" if off_for > 0 else f"Feeding {VOLTS} V"
        rows: list[Widget] = [
            Label(
                state if self.world.setup.power else "Idle: this game needs no power supply",
                theme.BAD if off_for > 0 else theme.TEXT,
            ),
            labelled(f"{amps:,} of {limit:,} A", meter(amps, limit)),
            fact("Times tripped", table.trips.item(self.id)),
        ]
        return rows + [
            Button(
                f"Rebuild for {size:,} A: {money_text(SUBSTATIONS[size])}",
                name=f"rebuild_{size}",
                compact=True,
                action=partial(self._rebuild, size),
            )
            for size in sizes_allowed(self.world)
            if size != limit and table.owner[self.id] == self.session.company
        ]

    def tiles(self) -> list[Tile]:
        return [self.world.substations.tile(self.id)]

    def _rebuild(self, amps: int) -> None:
        (tile,) = self.tiles()
        if plan := self.session.execute(BuildSubstation(tile, amps), tile):
            self.id = plan.created or self.id
