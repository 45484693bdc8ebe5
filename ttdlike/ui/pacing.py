"""How long each frame may go on, once it is drawn, to bake the map."""

import math
import time
from typing import NamedTuple

from ttdlike.render.scene.viewpoint import Viewpoint

_FRAMES_AVERAGED = 30
_SECONDS_TO_REST = 1.5  # after the player's last input
_LONG_WAIT_SECONDS = 0.8


class _Pace(NamedTuple):
    frame_seconds: float
    # Where frames are slow anyway, that would leave nothing. A frame may then grow by this factor.
    growth: float
    baking_seconds: float = math.inf


# From the most urgent. A view that will not move is worse than a few slow frames.
_KEPT_WAITING = _Pace(0.033, 3.0)
_SHARPENING = _Pace(0.0125, 2.0)
_UPDATING = _Pace(0.0115, 1.4)
_KEEPING_UP = _Pace(0.009, 1.4)  # with what a town builds while the player only watches
_LOOKING_AHEAD = _Pace(0.0115, 1.3, baking_seconds=0.007)
_RESTING = _Pace(0.0, 1.1, baking_seconds=0.0007)


class Pacer:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint, self._camera = viewpoint, viewpoint.camera
        self._began: float | None = None
        self._usually_spent = self._rests_at = 0.0

    def begin_work(self) -> None:
        """The first call since the last frame's end starts the clock."""
        self._began = self._began or time.perf_counter()

    def stir(self) -> None:
        """The player is doing something, and may be about to move the view."""
        self._rests_at = time.perf_counter() + _SECONDS_TO_REST

    def end_frame(self, is_running: bool) -> None:
        """Bake for what is left of the frame. If an edit made it long, nothing is."""
        if self._camera != self._viewpoint.camera or not is_running:
            self._camera = self._viewpoint.camera
            self.stir()
        now, usual, pace = time.perf_counter(), self._usually_spent, self._pace()
        began, self._began = self._began or now, None
        # One stall must not pass for a slow machine.
        spent = min(now - began, 2 * usual + _UPDATING.frame_seconds)
        self._usually_spent += (spent - usual) / _FRAMES_AVERAGED
        ends = began + max(pace.frame_seconds, usual * pace.growth)
        self._viewpoint.bake(min(ends, now + pace.baking_seconds))

    def _pace(self) -> _Pace:
        if self._viewpoint.seconds_held > _LONG_WAIT_SECONDS:
            return _KEPT_WAITING
        if not self._viewpoint.is_sharp:
            return _SHARPENING
        is_resting = time.perf_counter() >= self._rests_at
        if self._viewpoint.progress < 1:
            return _KEEPING_UP if is_resting else _UPDATING
        return _RESTING if is_resting else _LOOKING_AHEAD
