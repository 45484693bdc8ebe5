"""The game's menu. It leaves the town running behind it."""

from functools import partial

from ttdlike.persist.folder import saves_in
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Window
from ttdlike.ui.kit.widgets import Button, Column, Label, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.files import LoadDialog, SaveDialog, load
from ttdlike.ui.windows.new_game import NewGameDialog
from ttdlike.ui.windows.packs import PacksWindow


class Menu(Window):
    home = (0.02, 0.55)
    title = "Menu"

    def __init__(self, session: Session, opening: bool = False) -> None:
        self._session = session
        session.tool = None
        # When the game has just been opened, to continue is to go back to the last one played.
        self._latest = saves_in(session.host.saves)[:1] if opening else []

    def content(self) -> Widget:
        session, show = self._session, self._session.desktop.open
        first = Button("Continue", name="continue", colour=theme.PRIMARY, action=self.close)
        rows: list[Widget] = [first]
        if self._latest and not session.unsaved:
            first.action = partial(load, session, self._latest[0])
            rows.append(Label(self._latest[0].stem, theme.QUIET, theme.SMALL, 210, centred=True))
            rows.append(Button("Play this town", name="play_here", action=self.close))
        return Column(
            [
                Label("ttdlike", theme.ACTIVE, theme.HUGE, centred=True),
                Label("A game of trolleybuses", theme.QUIET, centred=True),
                Widget(),
                *rows,
                Button("New game", name="new_game", action=lambda: show(NewGameDialog(session))),
                Button("Load", name="load", action=lambda: show(LoadDialog(session))),
                Button("Save (F3)", name="save_as", action=lambda: show(SaveDialog(session))),
                Button("Packs (P)", name="open_packs", action=lambda: show(PacksWindow(session))),
                Button(
                    "Quit",
                    name="quit",
                    tooltip="Unsaved play is kept as an autosave",
                    action=session.host.quit,
                ),
            ],
            width=210,
        )
