"""Choosing a map view. Closing the window ends it."""

from functools import partial

from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import legend
from ttdlike.ui.kit.widgets import Button, Column, Label, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import LAYERS, UNSERVED, VOLTAGE
from ttdlike.ui.session import Session

_WIDTH = 230


class ViewsWindow(Window):
    home = (1.0, 1.0)
    title = "Map views"

    def __init__(self, session: Session) -> None:
        self._session, session.layer = session, UNSERVED

    def content(self) -> Widget:
        session = self._session
        rows: list[Widget] = [
            Button(
                layer.title,
                name=f"view_{layer.name}",
                compact=True,
                active=layer is session.layer,
                action=partial(setattr, session, "layer", layer),
            )
            for layer in LAYERS
            if layer is not VOLTAGE or session.world.setup.power
        ]
        if layer := session.layer:
            rows.insert(0, Label(layer.meaning, theme.QUIET, theme.SMALL, _WIDTH))
            rows[1:1] = [legend(layer.legend, layer.colours)] if layer.legend else []
        return Column(rows, width=_WIDTH, gap=4)

    def close(self) -> None:
        super().close()
        self._session.layer = None
