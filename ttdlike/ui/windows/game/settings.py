"""The player's preferences, and the rules of this game that may be changed."""

from collections.abc import Callable, Sequence
from functools import partial

from ttdlike.commands.company.set_rules import SetRules
from ttdlike.language import LANGUAGES, tr, translatable
from ttdlike.ui.kit.rows import chooser, labelled, switch
from ttdlike.ui.kit.widgets import Column, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import heading

_SCALES = (0, 75, 100, 125, 150, 200, 250, 300)
_BACKUPS = (0, 1, 2, 5, 10, 20, 30)


class SettingsWindow(Window):
    title = translatable("Settings")

    def __init__(self, session: Session) -> None:
        self._session, self._settings = session, session.host.settings

    def content(self) -> Widget:
        setup, execute = self._session.world.setup, self._session.execute
        return Column(
            [
                self._language(),
                self._choice(tr("Volume"), "volume", range(0, 101, 10), "{}%".format),
                self._switch(tr("Mute"), "muted"),
                self._choice(
                    tr("Interface size"),
                    "scale_percent",
                    _SCALES,
                    lambda n: f"{n}%" if n else tr("To suit"),
                ),
                self._switch(tr("Full screen"), "full_screen"),
                self._switch(tr("Dusk and night"), "nights"),
                self._switch(
                    tr("Scrolling pans, as on a trackpad"),
                    "scrolling_pans",
                    tr("Pinch, or hold Ctrl, to zoom"),
                ),
                switch(
                    tr("Hints"),
                    "hints",
                    self._settings.hints,
                    self._toggle_hints,
                    tr("Each is shown once. Turning them on starts them afresh"),
                ),
                self._choice(
                    tr("Back up every"),
                    "backup_minutes",
                    _BACKUPS,
                    lambda n: tr("{minutes} min", minutes=n) if n else tr("Never"),
                ),
                heading(tr("In this game")),
                switch(
                    tr("Power supply"),
                    "power",
                    setup.power,
                    partial(execute, SetRules(power=not setup.power)),
                ),
                switch(
                    tr("Dewirement"),
                    "dewirement",
                    setup.dewirement,
                    partial(execute, SetRules(dewirement=not setup.dewirement)),
                ),
            ],
            width=330,
        )

    def _language(self) -> Widget:
        codes, settings = ["", *LANGUAGES], self._settings
        names = [tr("Automatic"), *(each.name for each in LANGUAGES.values())]
        chosen = codes.index(settings.language) if settings.language in codes else 0

        def choose(position: int) -> None:
            settings.language = codes[position]

        choices = chooser("language", chosen, range(len(codes)), names.__getitem__, choose)
        return labelled(tr("Language"), choices)

    def _toggle_hints(self) -> None:
        self._settings.hints, self._settings.hints_given = not self._settings.hints, ()

    def _choice(
        self, caption: str, name: str, values: Sequence[int], show: Callable[[int], str]
    ) -> Widget:
        value, choose = getattr(self._settings, name), partial(setattr, self._settings, name)
        return labelled(caption, chooser(name, value, values, show, choose))

    def _switch(self, caption: str, name: str, hint: str = "") -> Widget:
        on = getattr(self._settings, name)
        return switch(caption, name, on, partial(setattr, self._settings, name, not on), hint)
