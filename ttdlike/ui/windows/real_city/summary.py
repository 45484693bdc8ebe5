"""What an import made, and what it left out."""

from ttdlike.cities.summary import Summary
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.world.world import World

_MADE_COLUMNS, _COLUMN_WIDTH, _GAP = 3, 250, 24
_WIDTH = _MADE_COLUMNS * (_COLUMN_WIDTH + _GAP) - _GAP
_ROWS = 8


class SummaryDialog(Dialog):
    def __init__(self, world: World, summary: Summary) -> None:
        self.title = world.towns.title(1) if len(world.towns) > 1 else "Your city"
        self._summary = summary
        self._credit = world.real_place.credit if world.real_place else ""

    def content(self) -> Widget:
        made = [
            Row([_small(what.replace("_", " ").capitalize(), _COLUMN_WIDTH - 50), _count(count)])
            for what, count in self._summary.made.items()
            if count
        ]
        each = -(-len(made) // _MADE_COLUMNS)
        columns: list[Widget] = [
            Column([*made[n * each : (n + 1) * each]], gap=2, width=_COLUMN_WIDTH)
            for n in range(_MADE_COLUMNS)
        ]
        left_out: list[Widget] = [
            Row([_count(each.count), _small(f"{each.what}: {each.why}", _WIDTH - 70)])
            for each in self._summary.left_out
        ]
        notes = Label("\n".join(self._summary.notes), size=theme.SMALL, wrap=_WIDTH, name="notes")
        play = Button("Play (Enter)", name="play", colour=theme.PRIMARY, action=self.accept)
        credit = Label(self._credit, theme.QUIET, theme.SMALL, grow=True)
        return Column(
            [
                Label("Made", theme.ACTIVE),
                Row(columns, gap=_GAP),
                notes,
                *[Label("Left out", theme.ACTIVE)] * bool(left_out),
                *self.page_of(left_out, lambda row: row, _ROWS, gap=2),
                Row([credit, play]),
            ],
            gap=8,
        )


def _small(text: str, widest: int) -> Label:
    return Label(text, theme.QUIET, theme.SMALL, max_width=widest, grow=True)


def _count(count: int) -> Widget:
    return Row([Widget(grow=True), Label(f"{count:,}", size=theme.SMALL)], gap=0, width=44)
