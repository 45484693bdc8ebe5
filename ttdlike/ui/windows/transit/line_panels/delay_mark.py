"""Shows on the map where a line loses most time."""

import pygame

from ttdlike.language import tr, translatable
from ttdlike.queries.lines.performance import Delay
from ttdlike.queries.lost_time import worst_on
from ttdlike.ui.kit import theme
from ttdlike.ui.overlays.marks import is_on_screen, outline_area, shade_tile
from ttdlike.ui.session import Session

_ZOOM = 1.0  # at which a run between two stops fits on the screen
_SECONDS_SHOWN = 120
_ADVICE = translatable(
    "Try priority at the junction, a bus lane, or dragging the route onto a quieter street."
)


class DelayMark:
    def __init__(self, session: Session) -> None:
        self._session, self._until = session, 0
        self._delay: Delay | None = None

    def show(self, delay: Delay) -> None:
        """Go to the head of the queue, which is what causes the delay."""
        session = self._session
        if cause := worst_on(session.world, session.company, delay.run):
            delay = delay._replace(tile=cause.tile, run=tuple({*delay.run, *cause.tiles}))
        self._delay, self._until = delay, session.world.second + _SECONDS_SHOWN
        session.camera.zoom = _ZOOM
        session.look_at(delay.tile)
        session.messages.notify(tr(_ADVICE), tile=delay.tile)

    def keep_in_sight(self) -> None:
        """Call this on opening a window that may cover the place."""
        if delay := self._marked():
            self._session.look_at(delay.tile)

    def _marked(self) -> Delay | None:
        return self._delay if self._session.world.second <= self._until else None

    def draw(self, screen: pygame.Surface) -> None:
        session, look = self._session, self._session.desktop.theme
        if not (delay := self._marked()):
            return
        for tile in delay.run:
            shade_tile(screen, session, tile, theme.BAD)
        if is_on_screen(session, delay.tile):
            outline_area(screen, session, delay.tile, delay.tile, theme.TEXT)
            u, v = session.view.camera.tile_centre(session.world.tiles, delay.tile)
            text = look.text(tr("{seconds} s lost here", seconds=delay.seconds))
            session.desktop.board.put(text, theme.ALARM, midtop=(u, v + look.px(20)))
