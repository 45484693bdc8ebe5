"""The list of a game's packs. Every change takes effect at once."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from ttdlike.folders import user_packs
from ttdlike.language import tr, translatable
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot, pack_path, packs_on_offer, title_on_offer
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action, Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import heading
from ttdlike.ui.windows.dialogs import alerting
from ttdlike.ui.windows.game.pack_details import PackDetails

_WIDTH = 330
_ROWS = 9


class PacksWindow(Window):
    title = translatable("Packs")
    home = (1.0, 0.0)

    def __init__(self, session: Session) -> None:
        self._session = session
        self._on_offer = {path: title_on_offer(path) for path in packs_on_offer()}
        self._details = PackDetails(session, self._replace)
        self._chosen: Path | None = None

    def content(self) -> Widget:
        slots = self._session.library.slots
        chosen = next((slot for slot in slots if slot.path == self._chosen), None)
        chosen = chosen or next(iter(slots), None)
        others = [path for path in self._on_offer if all(slot.path != path for slot in slots)]
        rows: list[Widget] = [heading(tr("In this game; a later one wins"))]
        rows += [self._row(slot, slot is chosen) for slot in slots] or [
            Label(tr("None."), theme.QUIET)
        ]
        rows += [heading(tr("Others")), *map(self._offer, others)] if others else []
        advice = tr(
            "Drop a folder, .zip, .grf or .tar on the window, or keep it in {folder}",
            folder=user_packs(),
        )
        note = Label(advice, theme.QUIET, theme.SMALL, _WIDTH)
        listed = Column([*self.page(rows, _ROWS), note], width=_WIDTH)
        return Row([self._details.of(chosen), listed], gap=16) if chosen else listed

    def add(self, path: Path) -> None:
        with alerting(self._session.desktop, tr("Not added")):
            host, library = self._session.host, self._session.library
            host.use_packs(host.work(tr("Reading the pack"), lambda _: library.adding([path])))
            self._chosen = pack_path(path).absolute()

    def _row(self, slot: Slot, chosen: bool) -> Widget:
        library, on = self._session.library, slot.choice.enabled
        ordinal, last = library.slots.index(slot), len(library.slots) - 1

        def button(text: str, name: str, action: Action | None, hint: str) -> Button:
            return Button(text, compact=True, name=f"{name}_{ordinal}", action=action, tooltip=hint)

        toggle = partial(self._replace, slot, slot.chosen(enabled=not on))
        title = Button(
            library.title(slot),
            max_width=150,
            left=True,
            compact=True,
            grow=True,
            colour=theme.ALARM if slot.fault else theme.HOVER if chosen else theme.BUTTON,
            name=f"pack_{ordinal}",
            tooltip=str(slot.path),
            action=partial(setattr, self, "_chosen", slot.path),
        )
        switch = button(
            tr("On") if on else tr("Off"), "enable", toggle, tr("Use it, or leave it out for now")
        )
        switch.active, switch.width = on, 38
        earlier = partial(self._move, ordinal, ordinal - 1) if ordinal else None
        later = partial(self._move, ordinal, ordinal + 1) if ordinal < last else None
        remove = partial(self._use, [each for each in library.slots if each is not slot])
        return Row(
            [
                switch,
                title,
                button("\N{UPWARDS ARROW}", "earlier", earlier, tr("Load it earlier")),
                button("\N{DOWNWARDS ARROW}", "later", later, tr("Load it later")),
                button(
                    "\N{MULTIPLICATION SIGN}",
                    "drop",
                    remove,
                    tr("Take it out. What is built stays"),
                ),
            ],
            gap=3,
        )

    def _offer(self, path: Path) -> Widget:
        add = Button(
            tr("Add"), compact=True, name=f"add_{path.name}", action=partial(self.add, path)
        )
        return Row([Label(self._on_offer[path], grow=True, max_width=270), add])

    def _move(self, ordinal: int, to: int) -> None:
        slots = list(self._session.library.slots)
        slots.insert(to, slots.pop(ordinal))
        self._use(slots)

    def _replace(self, old: Slot, new: Slot) -> None:
        self._use(new if slot is old else slot for slot in self._session.library.slots)

    def _use(self, slots: Iterable[Slot]) -> None:
        with alerting(self._session.desktop, tr("Not changed")):
            self._session.host.use_packs(Library(slots, self._session.library))
