"""How much of each frame may go on baking the map."""

import time

# Seconds: to get ready for a pan, and to catch up when the view is not ready.
_AHEAD, _CATCHING_UP = 0.004, 0.010
_SHARE_OF_A_SLOW_FRAME = 1 / 3
_FRAMES_AVERAGED = 10


class Pacer:
    def __init__(self) -> None:
        self._began: float | None = None
        self._usually_spent = self._frame_seconds = 0.0

    def begin_work(self, frame_millis: int | None = None) -> None:
        """The first call since the last allowance starts the frame's clock."""
        self._began = self._began or time.perf_counter()
        if frame_millis is not None:
            self._frame_seconds = frame_millis / 1000

    def allowance(self, catching_up: bool) -> float:
        """The time allowed for baking.

        It is less if an edit or the simulation made the frame long.
        """
        spent, self._began = time.perf_counter() - self._began if self._began else 0.0, None
        self._usually_spent += (spent - self._usually_spent) / _FRAMES_AVERAGED
        # Where frames are slow anyway, a fixed allowance would take for ever to catch up.
        hurried = max(_CATCHING_UP, self._frame_seconds * _SHARE_OF_A_SLOW_FRAME)
        return max(0, (hurried if catching_up else _AHEAD) - max(0, spent - self._usually_spent))
