"""Keeps the player's settings and best results, each in a file."""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from ttdlike.errors import GameError
from ttdlike.language import english, tr, translatable
from ttdlike.persist.folder import unused_path

_LARGEST_FILE = 1 << 20
_STAND_IN = {
    "settings": translatable("The usual settings stand in for it."),
    "results": translatable("The usual results stand in for it."),
}
_CANNOT_KEEP = {
    "settings": translatable("{path}: cannot keep the settings: {cause}"),
    "results": translatable("{path}: cannot keep the results: {cause}"),
}

Kept = TypeVar("Kept", bound=msgspec.Struct)


class KeptFile(Generic[Kept]):
    def __init__(self, path: Path, kind: type[Kept], noun: str) -> None:
        self._path, self._noun, self.value, self.fault = path, noun, kind(), ""
        try:
            with path.open(encoding="utf-8-sig") as file:
                self.value = msgspec.json.decode(file.read(_LARGEST_FILE), type=kind, strict=False)
        except FileNotFoundError:
            pass
        except UnicodeDecodeError:
            self.fault = tr("{path} is not UTF-8 text.", path=path) + f" {tr(_STAND_IN[noun])}"
        except (OSError, msgspec.DecodeError, RecursionError) as error:
            self.fault = f"{path}: {error}. {tr(_STAND_IN[noun])}"
        self._kept = msgspec.json.encode(self.value)

    def keep(self) -> None:
        """Write the value if it has changed. An unreadable file is moved aside first."""
        if (encoded := msgspec.json.encode(self.value)) == self._kept:
            return
        self._kept, folder = encoded, self._path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if self.fault:
                self._path.rename(unused_path(folder, english(f"unreadable {self._noun}"), ".json"))
                self.fault = ""
            temporary = self._path.with_suffix(".tmp")
            temporary.write_bytes(msgspec.json.format(encoded))
            temporary.replace(self._path)
        except OSError as error:
            text = tr(_CANNOT_KEEP[self._noun], path=self._path, cause=error.strerror)
            raise GameError(text) from error
