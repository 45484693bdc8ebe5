"""Figures in columns, and figures that stand alone."""

from ttdlike.content.prices import money_text
from ttdlike.language import tr
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget


def cell(text: str, width: int, colour: theme.Colour = theme.TEXT, hint: str = "") -> Widget:
    """A cell of a table, aligned to the right as numbers are."""
    label = Label(text, colour, theme.SMALL, tooltip=hint, max_width=width)
    return Row([Widget(grow=True), label], width=width, gap=0)


def figure(name: str, value: str, caption: str, hint: str, colour: theme.Colour) -> Widget:
    lines: list[Widget] = [
        Label(value, colour, centred=True, name=name, tooltip=hint),
        Label(caption, theme.QUIET, theme.SMALL, centred=True, tooltip=hint),
    ]
    return Column(lines, gap=1, padding=4, fill=theme.TITLE, grow=True, tooltip=hint)


def profit_text(amount: int | None) -> str:
    return "\N{EN DASH}" if amount is None else money_text(amount)


def profit_colour(amount: int | None) -> theme.Colour:
    return theme.QUIET if amount is None else theme.BAD if amount < 0 else theme.GOOD


def minutes_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return (
        tr("{minutes} min {seconds:02} s", minutes=minutes, seconds=rest)
        if minutes
        else seconds_text(rest)
    )


def seconds_text(seconds: float) -> str:
    return tr("{seconds} s", seconds=round(seconds))
