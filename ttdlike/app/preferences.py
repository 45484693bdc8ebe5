"""Keeps the player's settings in a file."""

from pathlib import Path

import msgspec

from ttdlike.errors import GameError
from ttdlike.persist.folder import unused_path
from ttdlike.ui.settings import Settings

_LARGEST_FILE = 1 << 20


class Preferences:
    def __init__(self, path: Path) -> None:
        self._path, self.settings, self.fault = path, Settings(), ""
        try:
            with path.open(encoding="utf-8-sig") as file:
                self.settings = msgspec.json.decode(
                    file.read(_LARGEST_FILE), type=Settings, strict=False
                )
        except FileNotFoundError:
            pass
        except UnicodeDecodeError:
            self.fault = f"{path} is not UTF-8 text. The usual settings stand in for it."
        except (OSError, msgspec.DecodeError, RecursionError) as error:
            self.fault = f"{path}: {error}. The usual settings stand in for it."
        self._kept = msgspec.json.encode(self.settings)

    def keep(self) -> None:
        """Write the settings if they have changed. An unreadable file is moved aside first."""
        if (encoded := msgspec.json.encode(self.settings)) == self._kept:
            return
        self._kept, folder = encoded, self._path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if self.fault:
                self._path.rename(unused_path(folder, "unreadable settings", ".json"))
                self.fault = ""
            temporary = self._path.with_suffix(".tmp")
            temporary.write_bytes(msgspec.json.format(encoded))
            temporary.replace(self._path)
        except OSError as error:
            raise GameError(f"{self._path}: cannot keep the settings: {error.strerror}") from error
