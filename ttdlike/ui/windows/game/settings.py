"""The player's preferences, and the rules of this game that may be changed."""

from collections.abc import Callable, Sequence
from functools import partial

from ttdlike.commands.company.set_rules import SetRules
from ttdlike.ui.kit.widgets import Column, Widget, chooser, labelled, switch
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import heading

_SCALES = (0, 75, 100, 125, 150, 200, 250, 300)
_BACKUPS = (0, 1, 2, 5, 10, 20, 30)


class SettingsWindow(Window):
    title = "Settings"

    def __init__(self, session: Session) -> None:
        self._session, self._settings = session, session.host.settings

    def content(self) -> Widget:
        setup, execute = self._session.world.setup, self._session.execute
        return Column(
            [
                self._choice("Volume", "volume", range(0, 101, 10), "{}%".format),
                self._switch("Mute", "muted"),
                self._choice(
                    "Interface size",
                    "scale_percent",
                    _SCALES,
                    lambda n: f"{n}%" if n else "To suit",
                ),
                self._switch("Full screen", "full_screen"),
                self._switch("Dusk and night", "nights"),
                self._switch(
                    "Scrolling pans, as on a trackpad",
                    "scrolling_pans",
                    "Pinch, or hold Ctrl, to zoom",
                ),
                self._choice(
                    "Back up every",
                    "backup_minutes",
                    _BACKUPS,
                    lambda n: f"{n} min" if n else "Never",
                ),
                heading("In this game"),
                switch(
                    "Power supply",
                    "power",
                    setup.power,
                    partial(execute, SetRules(power=not setup.power)),
                ),
                switch(
                    "Dewirement",
                    "dewirement",
                    setup.dewirement,
                    partial(execute, SetRules(dewirement=not setup.dewirement)),
                ),
            ],
            width=330,
        )

    def _choice(
        self, caption: str, name: str, values: Sequence[int], show: Callable[[int], str]
    ) -> Widget:
        value, choose = getattr(self._settings, name), partial(setattr, self._settings, name)
        return labelled(caption, chooser(name, value, values, show, choose))

    def _switch(self, caption: str, name: str, hint: str = "") -> Widget:
        on = getattr(self._settings, name)
        return switch(caption, name, on, partial(setattr, self._settings, name, not on), hint)
