"""Choosing a map view. Closing the window ends it."""

from functools import partial

import pygame

from ttdlike.language import tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import legend
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import LAYERS, LOST_TIME, UNSERVED, VOLTAGE
from ttdlike.ui.session import Session
from ttdlike.ui.windows.map.lost_time import LostTimePanel

_WIDTH, _GAP = 340, 4


class ViewsWindow(Window):
    home = (1.0, 1.0)
    title = translatable("Map views")

    def __init__(self, session: Session) -> None:
        self._session, session.layer = session, UNSERVED
        self._lost_time = LostTimePanel(session, self, _WIDTH)

    def content(self) -> Widget:
        session = self._session
        buttons: list[Widget] = [
            Button(
                tr(layer.title),
                name=f"view_{layer.name}",
                compact=True,
                width=(_WIDTH - _GAP) // 2,
                active=layer is session.layer,
                action=partial(setattr, session, "layer", layer),
            )
            for layer in LAYERS
            if layer is not VOLTAGE or session.world.setup.power
        ]
        rows: list[Widget] = []
        if layer := session.layer:
            rows.append(Label(layer.explained(session.world), theme.QUIET, theme.SMALL, _WIDTH))
            rows += [legend([*map(tr, layer.legend)], layer.colours)] if layer.legend else []
        if layer is LOST_TIME:
            rows += [*self._lost_time.rows(), Label(tr("Other views"), theme.QUIET, theme.SMALL)]
        rows += [Row(buttons[at : at + 2], gap=_GAP) for at in range(0, len(buttons), 2)]
        return Column(rows, width=_WIDTH, gap=_GAP)

    def mark(self, screen: pygame.Surface) -> None:
        if self._session.layer is LOST_TIME:
            self._lost_time.mark(screen)

    def close(self) -> None:
        super().close()
        self._session.layer = None
