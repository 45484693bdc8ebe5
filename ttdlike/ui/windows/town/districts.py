"""Painting districts, naming them, and encouraging cycling in them."""

from functools import partial

from ttdlike.commands.command import Command
from ttdlike.commands.land.districts import PaintDistrict, SetDistrict
from ttdlike.language import tr, translatable
from ttdlike.render.raster.colours import colour_of
from ttdlike.ui.kit.widgets import Button, Column, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import DISTRICTS
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.ui.windows.renaming import renamer


class Brush(Tool):
    name = "district"
    hint = translatable(
        "Drag over the map to paint. A trip belongs to the district where it starts."
    )

    district: int | None = None

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PaintDistrict(tile_of(start), tile_of(end), self.district)

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        if plan := session.execute(self.command(session, start, end)):
            self.district = plan.created or self.district

    def caption(self, session: Session, at: GroundPoint) -> str:
        if self.district is None:
            return tr("New district")
        return session.world.districts.title(self.district) or tr("No district")


class DistrictsWindow(Window):
    home = (1.0, 0.5)
    title = translatable("Districts")

    def __init__(self, session: Session) -> None:
        self._session, self._brush = session, Brush()
        self._paint(None)

    def content(self) -> Widget:
        rows = [self._row(district) for district in range(1, len(self._session.world.districts))]
        brushes = [self._button(tr("New district"), None), self._button(tr("Erase"), 0)]
        return Column([*self.page(rows, 6), Row(brushes)], width=300)

    def close(self) -> None:
        super().close()
        session = self._session
        session.put_down(self._brush)
        session.layer = None if session.layer is DISTRICTS else session.layer

    def _row(self, district: int) -> Widget:
        session, districts = self._session, self._session.world.districts
        on = bool(districts.cycling[district])
        cycling = Button(
            tr("Cycling"),
            name=f"cycling_{district}",
            compact=True,
            active=on,
            tooltip=tr("Encourage cycling: more of those with no car or taxi take a bicycle"),
            action=partial(session.execute, SetDistrict(district, not on)),
        )
        rename = Button(tr("Name"), name=f"rename_{district}", compact=True)
        rename.action = renamer(
            session, districts.title(district), lambda name: SetDistrict(district, name=name)
        )
        swatch = Row([], width=12, fill=colour_of(district))
        return Row([swatch, self._button(districts.title(district), district), rename, cycling])

    def _button(self, text: str, district: int | None) -> Widget:
        active = self._session.tool is self._brush and self._brush.district == district
        paint = partial(self._paint, district)
        return Button(
            text, name=f"paint_{district}", compact=True, grow=True, active=active, action=paint
        )

    def _paint(self, district: int | None) -> None:
        self._brush.district = district
        self._session.tool, self._session.layer = self._brush, DISTRICTS
