"""How to play in a few words, and every key. A click on a key changes it."""

from functools import partial

import pygame

from ttdlike.language import tr, translatable
from ttdlike.ui.keys import Control, chord_of, rebind, spelt
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import labelled
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.game.tutorial import TutorialWindow

_ADVICE = translatable(
    "Drag with the right button to pan, and turn the wheel to zoom. Click anything to "
    "learn about it. Make a line along the streets, and its window offers whatever "
    "else it needs."
)
_WIDTH = 470


class HelpWindow(Window):
    title = translatable("Help and keys")

    def __init__(self, session: Session) -> None:
        self._session, self._settings = session, session.host.settings
        self._changing = ""

    def content(self) -> Widget:
        buttons: list[Widget] = [
            Button(tr("Start the tutorial"), name="start_tutorial", grow=True, action=self._teach),
            Button(tr("Restore the keys"), name="restore_keys", action=self._settings.keys.clear),
        ]
        keys = self.page(list(map(self._row, self._session.controls())), 14)
        return Column([Label(tr(_ADVICE), wrap=_WIDTH), *keys, Row(buttons)], width=_WIDTH, gap=3)

    def on_key(self, event: pygame.Event) -> bool:
        if not self._changing:
            return False
        if event.type == pygame.KEYDOWN and (chord := chord_of(event)):
            if chord != "escape":
                rebind(self._settings, self._session.controls(), self._changing, chord)
            self._changing = ""
        return True

    def _row(self, control: Control) -> Widget:
        waiting = control.name == self._changing
        key = Button(
            tr("Press a key") if waiting else spelt(self._settings, control) or tr("None"),
            name=f"key_{control.name}",
            compact=True,
            active=waiting,
            colour=theme.BUTTON,
            width=170,
            tooltip=tr("Click, then press the key that you want"),
            action=partial(setattr, self, "_changing", control.name),
        )
        return labelled(control.title, key)

    def _teach(self) -> None:
        self.close()
        self._session.desktop.open(TutorialWindow(self._session))
