"""What the windows for things on the map have in common."""

from collections.abc import Callable
from pathlib import Path

import pygame

from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import number, tr, translatable
from ttdlike.render.raster.colours import line_colour
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import labelled, link
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.marks import outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import alerting

WIDTH = 300
_WIDEST_LINK = 220
_EXPORTS = {
    "": translatable("Export as CSV"),
    "lines": translatable("Export lines as CSV"),
    "calls": translatable("Export calls as CSV"),
}


class Details(Window):
    """A window about one thing. Only one is open at a time, besides any that are pinned."""

    home = (0.0, 1.0)

    def __init__(self, session: Session, id: int) -> None:
        self.session, self.world, self.id = session, session.world, id
        for other in session.desktop.windows:
            if isinstance(other, Details) and not other.pinned:
                self.dragged_to = other.dragged_to
                other.close()

    def content(self) -> Widget:
        return Column(self.rows(), width=WIDTH, gap=4)

    def rows(self) -> list[Widget]:
        raise NotImplementedError

    def tiles(self) -> list[Tile]:
        return []

    def mark(self, screen: pygame.Surface) -> None:
        for tile in self.tiles():
            outline_area(screen, self.session, tile, tile, theme.ACTIVE)


def fact(caption: str, value: object, hint: str = "") -> Row:
    text = number(value) if isinstance(value, int) else str(value)
    return labelled(caption, Label(text, name=caption, tooltip=hint))


def money_label(amount: int) -> Label:
    return Label(money_text(amount), theme.BAD if amount < 0 else theme.GOOD)


def heading(text: str) -> Label:
    return Label(text, theme.ACTIVE, wrap=WIDTH)


def line_link(session: Session, line: int) -> list[Widget]:
    """A patch of the line's colour, and a button with its name or else its number and its ends."""
    world, title = session.world, session.world.lines.title(line)
    stops = list(dict.fromkeys(world.lines.stop_list(line)))
    names = [world.stops.title(stop) for stop in stops[:1] + stops[1:][-1:]]
    ends = tr("{first} to {last}", first=names[0], last=names[1]) if names[1:] else "".join(names)
    text = title if world.lines.name[line].any() else f"{line}: {ends}"
    name = link(text, session.opener(Subject("line", line)), f"line_{line}")
    name.max_width, name.tooltip = _WIDEST_LINK, f"{title}: {ends}"
    return [Row([], width=8, fill=line_colour(world, line)), name]


def line_row(session: Session, line: int) -> Widget:
    profit = money_label(int(session.world.lines.profits[line].sum()))
    profit.tooltip = tr("Fares less running costs, in the last year")
    return Row([*line_link(session, line), profit])


def export_button(session: Session, export: Callable[[Path, str], Path], what: str = "") -> Widget:
    """`export` takes the folder and the game's title. The file is data, so it is in English."""

    def write() -> None:
        with alerting(session.desktop, tr("Not exported")):
            session.messages.notify(
                tr("Written to {path}", path=export(session.host.saves, session.title))
            )

    name = f"export_{what}" if what else "export"
    return Button(tr(_EXPORTS[what]), name=name, compact=True, action=write)
