"""Frames a window, and makes it fit the room that there is, whatever its words."""

from ttdlike.content.names import clean_name
from ttdlike.language import tr
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import LEAST_ROOM, Theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Size, Widget
from ttdlike.ui.kit.window import Window

_MOST_ROWS_GIVEN_UP = 12
_WIDEST_TITLE = 220  # that a window is widened for
_SHRINKING, _SMALLEST = 0.97, 0.4


def fitted(window: Window, theme: Theme, room: Size) -> Widget:
    """Long texts wrap or are cut. Then the list is shortened, and last the whole is shrunk."""
    # Long names make a window no wider on a large screen than on the smallest.
    width = room[0] if window.bar else min(room[0], theme.px(LEAST_ROOM[0]))
    while True:
        tree, look = _framed(window), theme.shrunk(window.shrunk_to)
        if (excess := tree.measure(look)[0] - width) > 0 and (slack := tree.slack(look)):
            tree.narrow(look, min(excess, slack))
        too_wide, too_tall = (a > b for a, b in zip(tree.measure(look), room, strict=True))
        if too_tall and window.rows_given_up < _MOST_ROWS_GIVEN_UP:
            window.rows_given_up += 1
        elif (too_wide or too_tall) and window.shrunk_to > _SMALLEST:
            window.shrunk_to *= _SHRINKING
        else:
            return tree


def _framed(window: Window) -> Widget:
    content = window.content()
    if window.bar:
        return Column([content], padding=4)
    close = Button("\N{MULTIPLICATION SIGN}", name="close", action=window.close, compact=True)
    swatch: list[Widget] = [Row([], width=22, fill=window.accent)] if window.accent else []
    pin = Button(tr("Pin"), name="pin", compact=True, active=window.pinned, colour=colours.TITLE)
    pin.action = lambda: setattr(window, "pinned", not window.pinned)
    pin.tooltip = tr("Keep this window open when others close or take its place")
    buttons = [close] if window.modal else [pin, close]
    if window.rename:
        rename = Button(tr("Rename"), name="rename", compact=True, colour=colours.TITLE)
        rename.action = window.rename
        buttons.insert(0, rename)
    # A class's title was made on import, in English. Any other is worded already.
    words = tr(window.title) if window.title is type(window).title else window.title
    caption = Label(clean_name(words), grow=True, max_width=_WIDEST_TITLE)
    parts = [*swatch, caption, *buttons]
    title = Row(parts, padding=5, fill=colours.TITLE, name="title_bar")
    return Column([title, Column([content], padding=8)], gap=0)
