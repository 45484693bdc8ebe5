"""Rows that come and go, without moving the buttons that the player is reaching for."""

from dataclasses import dataclass

from ttdlike.language import tr
from ttdlike.ui.kit.theme import GOOD, Theme
from ttdlike.ui.kit.widgets import Column, Label, Size, Widget


@dataclass
class _Slot(Column):
    """It is at least as tall as the row whose place it takes."""

    replaced: Widget | None = None

    def content_size(self, theme: Theme) -> Size:
        width, height = super().content_size(theme)
        return width, max(height, self.replaced.measure(theme)[1] if self.replaced else 0)


class SteadyRows:
    def __init__(self) -> None:
        self._placed: dict[str, Widget] = {}

    def split(self, rows: dict[str, Widget], is_held: bool) -> tuple[list[Widget], list[Widget]]:
        """The rows for their usual place, and those for the foot of the window.

        While they are held, a row that has gone keeps its room, and a new one goes to the foot.
        """
        if not is_held:
            self._placed = rows
            return list(rows.values()), []
        kept: list[Widget] = [
            _Slot(
                [rows.get(title) or Label(tr("{title}: no longer", title=title), GOOD)],
                replaced=old,
            )
            for title, old in self._placed.items()
        ]
        return kept, [row for title, row in rows.items() if title not in self._placed]
