"""The warning that a line serves its stops in one direction only, and its remedy."""

from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action, Button, Label, Widget

_WARNING = "On the way back it passes no stops, so people can ride one way only."


def way_back_rows(width: int, mend: Action, price: str = "") -> list[Widget]:
    button = Button(f"Call at them both ways{price}", name="both_ways", compact=True, action=mend)
    button.tooltip = "List the stops again, in reverse order"
    return [Label(_WARNING, theme.ACTIVE, theme.SMALL, width, name="non_stop"), button]
