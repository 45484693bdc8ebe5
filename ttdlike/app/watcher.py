"""Notices when a pack's files are saved."""

from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot

_MILLIS_BETWEEN_LOOKS = 100


class Watcher:
    def __init__(self) -> None:
        self._millis = 0
        self._last_seen: object = None

    def poll(self, library: Library, millis: int) -> list[Slot]:
        """The packs whose files have changed.

        A change counts only once two polls agree, because an editor may still be writing.
        """
        self._millis += millis
        if self._millis < _MILLIS_BETWEEN_LOOKS:
            return []
        self._millis = 0
        seen = {slot: changes for slot in library.slots if (changes := slot.stamps.changes())}
        settled, self._last_seen = seen == self._last_seen, seen
        return list(seen) if settled else []
