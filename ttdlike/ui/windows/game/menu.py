"""The game's menu. It leaves the town running behind it."""

from collections.abc import Callable
from functools import partial

from ttdlike.language import tr, translatable
from ttdlike.persist.folder import games_in
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Widget, shortened
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.game.files import LoadDialog, SaveDialog, load
from ttdlike.ui.windows.game.new_game import NewGameDialog
from ttdlike.ui.windows.game.packs import PacksWindow
from ttdlike.ui.windows.game.settings import SettingsWindow
from ttdlike.ui.windows.scenarios.campaign import CampaignWindow


class Menu(Window):
    home = (0.02, 0.55)
    title = translatable("Menu")

    def __init__(self, session: Session, opening: bool = False) -> None:
        self._session = session
        session.tool = None
        # When the game has just been opened, to continue is to go back to the last one played.
        self._latest = games_in(session.host.saves)[:1] if opening else []

    def content(self) -> Widget:
        session = self._session
        first = Button(tr("Continue"), name="continue", colour=theme.PRIMARY, action=self.close)
        rows: list[Widget] = [first]
        if self._latest and not session.unsaved:
            first.action = partial(load, session, self._latest[0])
            rows.append(
                Label(
                    shortened(self._latest[0].stem, 26), theme.QUIET, theme.SMALL, 210, centred=True
                )
            )
            rows.append(Button(tr("Play this town"), name="play_here", action=self.close))
        dialogs: dict[str, tuple[str, Callable[[Session], Window]]] = {
            "new_game": (tr("New game"), NewGameDialog),
            "scenarios": (tr("Campaign"), CampaignWindow),
            "load": (tr("Load"), LoadDialog),
            "save_as": (tr("Save"), SaveDialog),
            "new_map": (tr("Map editor"), partial(NewGameDialog, editing=True)),
            "open_packs": (tr("Packs"), PacksWindow),
            "open_settings": (tr("Settings"), SettingsWindow),
        }
        for name, (text, make) in dialogs.items():
            rows.append(Button(text, name=name, action=partial(self._show, make)))
        hint = tr("Unsaved play is kept as an autosave")
        rows.append(Button(tr("Quit"), name="quit", tooltip=hint, action=session.host.quit))
        title = Label("ttdlike", theme.ACTIVE, theme.HUGE, centred=True)
        motto = Label(tr("A game of trolleybuses"), theme.QUIET, centred=True)
        return Column([title, motto, Widget(), *rows], width=210, gap=4)

    def _show(self, make: Callable[[Session], Window]) -> None:
        self._session.desktop.open(make(self._session))
