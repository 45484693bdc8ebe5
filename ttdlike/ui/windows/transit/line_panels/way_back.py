"""The warning that a line serves its stops in one direction only, and its remedy."""

from ttdlike.content.prices import money_text
from ttdlike.language import tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action, Button, Label, Widget

_WARNING = translatable("On the way back it passes no stops, so people can ride one way only.")


def way_back_rows(width: int, mend: Action, cost: int = 0) -> list[Widget]:
    text = (
        tr("Call at them both ways: {price}", price=money_text(cost))
        if cost
        else tr("Call at them both ways")
    )
    button = Button(text, name="both_ways", compact=True, action=mend)
    button.tooltip = tr("List the stops again, in reverse order")
    return [Label(tr(_WARNING), theme.ACTIVE, theme.SMALL, width, name="non_stop"), button]
