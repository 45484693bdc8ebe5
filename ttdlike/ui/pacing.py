"""How long each frame may go on, once it is drawn, to bake the map."""

import math
import time
from typing import NamedTuple

from ttdlike.render.scene.viewpoint import Viewpoint

_FRAMES_AVERAGED = 30
_SECONDS_NOTICED = 0.1  # of waiting for the view to move


class _Pace(NamedTuple):
    frame_seconds: float
    # Where frames are slow anyway, that would leave nothing. A frame may then grow by this factor.
    growth: float
    baking_seconds: float = math.inf


_HELD = _Pace(0.0155, 2.5)
_SHARPENING = _Pace(0.0125, 2.0)
_UPDATING = _Pace(0.0115, 1.4)
_LOOKING_AHEAD = _Pace(0.0115, 1.3, baking_seconds=0.007)


class Pacer:
    def __init__(self) -> None:
        self._began: float | None = None
        self._usually_spent = 0.0

    def begin_work(self) -> None:
        """The first call since the last frame's end starts the clock."""
        self._began = self._began or time.perf_counter()

    def end_frame(self, viewpoint: Viewpoint) -> None:
        """Bake for what is left of the frame. If an edit made it long, nothing is."""
        now, usual, pace = time.perf_counter(), self._usually_spent, _pace_for(viewpoint)
        began, self._began = self._began or now, None
        # One stall must not pass for a slow machine.
        spent = min(now - began, 2 * usual + pace.frame_seconds)
        self._usually_spent += (spent - usual) / _FRAMES_AVERAGED
        ends = began + max(pace.frame_seconds, usual * pace.growth)
        viewpoint.bake(min(ends, now + pace.baking_seconds))


def _pace_for(viewpoint: Viewpoint) -> _Pace:
    if viewpoint.seconds_held > _SECONDS_NOTICED:
        return _HELD
    if not viewpoint.is_sharp:
        return _SHARPENING
    return _UPDATING if viewpoint.progress < 1 else _LOOKING_AHEAD
