"""While the game runs, the windows take turns to describe themselves, so no frame does much."""

from ttdlike.ui.kit.window import Window

_FRAMES_A_ROUND = 16
_QUICKEST_TURN = 2  # frames: one to prepare, and one to describe
_MOST_PUT_OFF = 4  # frames, or in fast forward no turn would ever come


class Turns:
    def __init__(self) -> None:
        self._taken = self._frames_since = 0
        self._prepared: Window | None = None

    def whose(self, windows: list[Window], is_hurried: bool, is_aiming: bool) -> Window | None:
        """Call this once in a frame. A hurried one leaves its turn to the next.

        Turns come as quickly as they can while the pointer moves, since a window may follow it.
        """
        if not windows:
            return None
        self._frames_since += 1
        frames = _QUICKEST_TURN if is_aiming else _FRAMES_A_ROUND // len(windows)
        if self._frames_since + 1 < frames + is_hurried * _MOST_PUT_OFF:
            return None
        if (window := windows[self._taken % len(windows)]) is self._prepared:
            self._taken, self._frames_since, self._prepared = self._taken + 1, 0, None
            return window
        self._prepared = window
        window.prepare()
        return None
