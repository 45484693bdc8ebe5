"""One substation: its load, and the larger or smaller ones that could replace it."""

from functools import partial

from ttdlike.commands.transit.substations import BuildSubstation, sizes_allowed
from ttdlike.content.prices import SUBSTATIONS, money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.rows import labelled
from ttdlike.ui.kit.widgets import Button, Label, Widget
from ttdlike.ui.windows.details import Details, fact


class SubstationWindow(Details):
    title = translatable("Substation")

    def rows(self) -> list[Widget]:
        table = self.world.substations
        if not table.owner[self.id]:
            return [Label(tr("It has been demolished."))]
        amps, limit = table.amps.item(self.id), table.limit.item(self.id)
        off_for = table.off_until.item(self.id) - self.world.second
        state = (
            tr("Tripped, for {seconds} s more", seconds=off_for)
            if off_for > 0
            else tr("Feeding {volts} V", volts=VOLTS)
        )
        rows: list[Widget] = [
            Label(
                state if self.world.setup.power else tr("Idle: this game needs no power supply"),
                theme.BAD if off_for > 0 else theme.TEXT,
            ),
            labelled(tr("{amps:,} of {limit:,} A", amps=amps, limit=limit), meter(amps, limit)),
            fact(tr("Times tripped"), table.trips.item(self.id)),
        ]
        return rows + [
            Button(
                tr(
                    "Rebuild for {amps:,} A: {price}",
                    amps=size,
                    price=money_text(SUBSTATIONS[size]),
                ),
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
