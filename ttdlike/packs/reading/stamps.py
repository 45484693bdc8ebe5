"""Detects whether files have changed, without reading them."""

from pathlib import Path
from typing import TypeAlias

Stamp: TypeAlias = tuple[int, int, int] | None


class Stamps:
    """The sizes and times of files. Note each before reading it, so that no change is missed."""

    def __init__(self) -> None:
        self._noted: dict[Path, Stamp] = {}

    def note(self, path: Path) -> None:
        if path not in self._noted:
            self._noted[path] = _stamp(path)

    def changes(self) -> dict[Path, Stamp]:
        now = {path: _stamp(path) for path in self._noted}
        return {path: stamp for path, stamp in now.items() if stamp != self._noted[path]}


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
