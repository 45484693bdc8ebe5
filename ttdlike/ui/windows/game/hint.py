"""Shows one of the hints in `ui/hints.py`."""

from string import Formatter

from ttdlike.language import tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import MapLayer
from ttdlike.ui.session import Session

_WIDTH = 232


class HintWindow(Window):
    home = (1.0, 0.62)
    title = translatable("Hint")

    def __init__(
        self, session: Session, text: str, leads_to: str, layer: MapLayer | None = None
    ) -> None:
        self._session, self._text, self._leads_to = session, text, leads_to
        self._layer = layer
        blanks = (name for _, name, _, _ in Formatter().parse(text) if name)
        self._keys = {name: session.key_of(name) for name in blanks}

    def content(self) -> Widget:
        enough = Button(tr("No more hints"), name="no_hints", compact=True, action=self._end_hints)
        enough.tooltip = tr("The settings can turn them on again")
        go_on = Button(
            tr("Show") if self._leads_to else tr("OK"),
            name="take_hint",
            compact=True,
            colour=theme.PRIMARY,
            width=70,
            action=self._follow,
        )
        words = Label(tr(self._text, **self._keys), wrap=_WIDTH, name="hint")
        return Column([words, Row([enough, Widget(grow=True), go_on])], width=_WIDTH)

    def _follow(self) -> None:
        self.close()
        for control in self._session.controls():
            if control.name == self._leads_to and control.action and not control.active:
                control.action()
        self._session.layer = self._layer or self._session.layer

    def _end_hints(self) -> None:
        self.close()
        self._session.host.settings.hints = False
