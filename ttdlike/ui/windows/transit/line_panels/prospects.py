"""How many would ride a line that is being drafted."""

from ttdlike.language import tr, tr_count
from ttdlike.queries.lines.riders import Riders
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Label, Size

# About this many commuters with no car or bicycle cover one vehicle's running costs.
_COMMUTERS_PER_VEHICLE = 40


class _Prospects(Label):
    """As tall as its longest text, so that the buttons below keep still when the count arrives."""

    def content_size(self, theme: theme.Theme) -> Size:
        longest = theme.text(_text(8_800, 8_800, few=True), wrap=self.wrap)
        width, height = super().content_size(theme)
        return width, max(height, longest.height)


def prospects_label(riders: Riders | None, vehicles: int, width: int) -> Label:
    if not riders:
        return _Prospects(tr("Counting its riders\N{HORIZONTAL ELLIPSIS}"), theme.QUIET, wrap=width)
    few = riders.commuters < _COMMUTERS_PER_VEHICLE * vehicles
    text = _text(riders.commuters, riders.newly_served, few)
    return _Prospects(text, theme.ACTIVE if few else theme.GOOD, wrap=width, name="prospects")


def _text(commuters: int, newly_served: int, few: bool) -> str:
    sentences = [
        tr_count(
            "About {count:,} commuter would ride it each day.",
            "About {count:,} commuters would ride it each day.",
            commuters,
        ),
        tr("For about {riders:,} of them it is the only way.", riders=newly_served)
        if newly_served
        else tr("For none of them it is the only way."),
    ]
    return " ".join(sentences + [tr("That is few for this many vehicles.")] * few)
