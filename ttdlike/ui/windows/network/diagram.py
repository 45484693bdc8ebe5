"""The window that shows the network diagram, and saves it as a picture."""

import pygame

from ttdlike.language import english, tr, translatable
from ttdlike.persist.folder import path_for, unused_path
from ttdlike.queries.diagram_layout import Diagram, diagram_of
from ttdlike.render.photograph import save_png, to_image
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.lines.calls import calls_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.theme import Theme
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import alerting
from ttdlike.ui.windows.network.diagram_picture import DiagramPicture, printed_size

# What the bars, the window's frame and its button take from the screen.
_MARGINS = 60, 206
_LARGEST = 1200, 760
_PRINT_SCALE = 2


class DiagramWindow(Window):
    title = translatable("Network diagram")

    def __init__(self, session: Session) -> None:
        self._session = session
        self._diagram = Diagram([], {})
        self._picture: DiagramPicture | None = None
        self._area = pygame.Rect()
        self._laid_out_for: object = None

    def content(self) -> Widget:
        session, desktop = self._session, self._session.desktop
        if (network := self._network()) != self._laid_out_for:
            self._diagram, self._picture = diagram_of(session.world, session.company), None
        self._laid_out_for = network
        if not self._diagram.paths:
            return Label(tr("Open a line, and it will be drawn here."), name="no_lines")
        width, height = (
            min(int(side / desktop.theme.scale) - margin, most)
            for side, margin, most in zip(desktop.size, _MARGINS, _LARGEST, strict=True)
        )
        hint = tr(
            "Click a name to go there. The saved picture is larger, and has room for more names."
        )
        save = Button(tr("Save as PNG"), name="export_diagram", compact=True, action=self._export)
        return Column(
            [
                Canvas((width, height), self._paint, name="diagram_picture", action=self._go),
                Row([Label(hint, theme.QUIET, theme.SMALL, max_width=700, grow=True), save]),
            ]
        )

    def _network(self) -> object:
        """All that the diagram is made from."""
        world, company = self._session.world, self._session.company
        laps = world.cached(calls_of).laps
        names = (table.name.tobytes() for table in (world.stops, world.lines, world.companies))
        colours = [line_colour(world, line) for line in laps]
        return company, laps, world.lines.stops.tobytes(), colours, *names

    def _paint(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        if not self._picture or self._picture.surface.size != area.size:
            self._picture = self._painted(area.size, self._session.desktop.theme)
        self._picture.write_title(self._session.company)
        self._area = area
        screen.blit(self._picture.surface, area)

    def _painted(self, size: tuple[int, int], look: Theme) -> DiagramPicture:
        return DiagramPicture(self._session.world, self._session.company, self._diagram, size, look)

    def _go(self) -> None:
        session = self._session
        for station, name in self._picture.names.items() if self._picture else ():
            if name.move(self._area.topleft).collidepoint(session.desktop.pointer):
                session.look_at(station.tile)
                session.asked_for = Subject("stop", station.stops[0])
                self.close()

    def _export(self) -> None:
        session, (width, height) = self._session, printed_size(self._diagram)
        size = width * _PRINT_SCALE, height * _PRINT_SCALE
        with alerting(session.desktop, tr("Not exported")):
            folder = path_for(session.host.saves, session.title).parent
            path = unused_path(folder, english(f"{session.title} network"), ".png")
            picture = self._painted(size, Theme(size, _PRINT_SCALE)).surface
            save_png(to_image(picture), path, session.world)
            session.messages.notify(tr("Written to {path}", path=path))
