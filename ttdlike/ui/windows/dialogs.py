"""Windows that wait for an answer."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from ttdlike.errors import GameError
from ttdlike.language import tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Desktop
from ttdlike.ui.kit.widgets import Action, Button, Column, Label, Row, TextBox, Widget
from ttdlike.ui.kit.window import Window, is_enter

_WIDTH = 380


class Dialog(Window):
    """Enter accepts. It may have one text box, which the first thing typed replaces."""

    modal = True
    text = ""
    longest_text = 0
    _typed = False

    def accept(self) -> None:
        self.close()

    def text_box(self, width: int = 0) -> TextBox:
        return TextBox(self.text, not self._typed, name="text", width=width)

    def on_key(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT or event.key == pygame.K_BACKSPACE:
            kept = self.text if self._typed else ""
            edited = kept + event.text if event.type == pygame.TEXTINPUT else kept[:-1]
            # Some keyboards send an accent after its letter, and the two count as one.
            edited = unicodedata.normalize("NFC", edited)
            self.text, self._typed = edited[: self.longest_text], True
        elif is_enter(event):
            self.accept()
        elif event.key == pygame.K_ESCAPE:
            self.close()
        return True


class Alert(Dialog):
    def __init__(self, title: str, message: str) -> None:
        self.title, self.message = title, message

    def content(self) -> Widget:
        ok = Button(tr("OK"), name="ok", action=self.close, width=90)
        return Column([Label(self.message, wrap=_WIDTH), Row([Widget(grow=True), ok])], gap=12)


class Question(Dialog):
    title = translatable("Are you sure?")

    def __init__(self, message: str, answer: str, action: Action) -> None:
        self._message, self._answer, self._action = message, answer, action

    def content(self) -> Widget:
        answers = [
            Widget(grow=True),
            Button(tr("Cancel"), name="cancel", action=self.close),
            Button(self._answer, name="yes", colour=theme.ALARM, action=self.accept),
        ]
        return Column([Label(self._message, wrap=_WIDTH), Row(answers)], gap=12)

    def accept(self) -> None:
        self.close()
        self._action()


@contextmanager
def alerting(desktop: Desktop, title: str) -> Iterator[None]:
    """Show a `GameError` to the player, and carry on."""
    try:
        yield
    except GameError as error:
        desktop.open(Alert(title, str(error)))
