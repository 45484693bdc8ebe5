"""What has been done since some moment, as a script that `ttdlike run` can play again."""

import msgspec

from ttdlike.commands.command import Command

# Scripts may not wait longer than this in one line.
MAX_WAIT_SECONDS = 100_000
# A wait stops growing at half of that, so that the last frame added cannot take it over.
_FULL_WAIT_MILLIS = MAX_WAIT_SECONDS * 1000 // 2


class Journal:
    def __init__(self) -> None:
        self._entries: list[Command | int] = []  # an int is a wait in milliseconds

    def __len__(self) -> int:
        return len(self._entries)

    def note(self, entry: Command | int) -> None:
        """Record a command or a wait. Call this first, so that whatever fails is the last line."""
        last = self._entries[-1] if self._entries else None
        if isinstance(entry, int) and isinstance(last, int) and last < _FULL_WAIT_MILLIS:
            self._entries[-1] = last + entry
        else:
            self._entries.append(entry)

    def script(self) -> bytes:
        lines = (
            {"do": "wait", "seconds": each / 1000} if isinstance(each, int) else each
            for each in self._entries
        )
        return msgspec.json.Encoder().encode_lines(lines)
