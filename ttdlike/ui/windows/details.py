"""What the windows for things on the map have in common."""

import pygame

from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.render.raster.colours import colour_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget, labelled, link
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.marks import outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject

WIDTH = 300


class Details(Window):
    """One is open at a time, beside any that are pinned."""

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
    text = f"{value:,}" if isinstance(value, int) else str(value)
    return labelled(caption, Label(text, name=caption, tooltip=hint))


def money_label(amount: int) -> Label:
    return Label(money_text(amount), theme.BAD if amount < 0 else theme.GOOD)


def heading(text: str) -> Label:
    return Label(text, theme.ACTIVE, wrap=WIDTH)


def line_row(session: Session, line: int, note: Widget | None = None) -> Widget:
    world = session.world
    stops = world.lines.stop_list(line)
    ends = " to ".join(world.stops.title(stop) for stop in stops[:1] + stops[1:][-1:])
    profit = money_label(int(world.lines.profits[line].sum()))
    profit.tooltip = "Fares less running costs, in the last year"
    name = link(f"{line}: {ends}", session.opener(Subject("line", line)), f"line_{line}")
    return Row([Row([], width=8, fill=colour_of(line)), name, note or profit])
