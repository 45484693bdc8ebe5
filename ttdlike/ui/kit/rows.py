"""The rows that most windows are made of."""

from collections.abc import Callable, Sequence
from functools import partial

from ttdlike.language import tr
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.widgets import Action, Button, Label, Row, Widget


def labelled(caption: str, *widgets: Widget) -> Row:
    return Row([Label(caption, colours.QUIET, grow=True), *widgets])


def stepper(name: str, text: str, less: Action | None, more: Action | None, hint: str = "") -> Row:
    return Row(
        [
            Button("\N{MINUS SIGN}", name=f"{name}_less", action=less, width=32),
            Label(text, centred=True, width=84),
            Button("+", name=f"{name}_more", action=more, width=32, tooltip=hint),
        ]
    )


def switch(caption: str, name: str, on: bool, action: Action, hint: str = "") -> Row:
    button = Button(
        tr("On") if on else tr("Off"), active=on, compact=True, name=name, action=action, width=48
    )
    button.tooltip = hint
    return labelled(caption, button)


def link(text: str, action: Action, name: str = "") -> Button:
    """A row of a list, which leads to the thing that it names."""
    return Button(text, left=True, compact=True, grow=True, action=action, name=name)


def chooser(
    name: str,
    value: int,
    choices: Sequence[int],
    show: Callable[[int], str],
    choose: Callable[[int], object],
) -> Row:
    """A stepper through some rising values."""
    lower, higher = [c for c in choices if c < value], [c for c in choices if c > value]
    less = partial(choose, lower[-1]) if lower else None
    return stepper(name, show(value), less, partial(choose, higher[0]) if higher else None)
