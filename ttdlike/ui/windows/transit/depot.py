"""One depot, and the lines that it sends vehicles out to."""

from functools import partial

from ttdlike.commands.company.rename import Rename
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Label, Widget
from ttdlike.ui.windows.details import Details, fact, heading, line_row
from ttdlike.ui.windows.renaming import renamer
from ttdlike.world.lookup import lines_of
from ttdlike.world.state.transport import REAR


class DepotWindow(Details):
    def rows(self) -> list[Widget]:
        world, tile = self.world, self.world.depots.tile(self.id)
        self.title, self.rename = world.depots.title(self.id), None
        if not (owner := world.depots.owner.item(self.id)):
            return [Label(tr("It has been demolished."))]
        if owner == self.session.company:
            self.rename = renamer(self.session, self.title, partial(Rename, depot=self.id))
        lines = [
            line
            for line in lines_of(world, owner)
            if isinstance(found := circuit_of(world, line), Circuit)
            and (found.lead_in or found.loop)[0].lane.tile == tile
        ]
        out = [
            bool(row)
            for line in lines
            for row in world.vehicles.path[world.vehicles.of_line(line), REAR]
        ]
        listed = self.page([line_row(self.session, line) for line in lines], 5)
        return [
            fact(tr("Company"), world.companies.title(owner)),
            fact(tr("Road"), world.road_types[world.tiles.road_at(tile).type].title),
            fact(tr("Vehicles inside"), out.count(False)),
            fact(tr("Out on the road"), out.count(True)),
            heading(tr("Lines")),
            *(listed or [Label(tr("None starts from here."), theme.QUIET)]),
        ]

    def tiles(self) -> list[Tile]:
        return [self.world.depots.tile(self.id)]
