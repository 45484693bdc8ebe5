"""The player's folder of saves."""

import re
import unicodedata
from itertools import count
from pathlib import Path

from ttdlike.errors import GameError
from ttdlike.language import english, tr
from ttdlike.persist.format import SUFFIX

LONGEST_NAME = 50
_AUTOSAVE = "autosave"
# Subfolders of the player's saves. A game that is opened from one is never saved back to it.
BACKUPS, SCENARIOS = "backups", "scenarios"
_BACKUPS_KEPT = 3
_DEVICES = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"


def saves_in(*folders: Path) -> list[Path]:
    """The saves in these folders, newest first."""
    saves = (path for folder in folders for path in folder.glob(f"*{SUFFIX}") if path.is_file())
    return sorted(saves, key=lambda path: -path.stat().st_mtime)


def path_for(folder: Path, name: str) -> Path:
    """Where a save of this name goes. The folder is made if need be."""
    name = unicodedata.normalize("NFC", name).strip().removesuffix(SUFFIX)
    if name.startswith(".") or re.fullmatch(_DEVICES, name):
        raise GameError(
            tr("Some systems hide or reserve the name {name}. Choose another.", name=name)
        )
    if not name or re.search(r'[\\/:*?"<>|\x00-\x1f]', name):
        raise GameError(tr('A name cannot be empty or contain any of \\ / : * ? " < > |'))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GameError(
            tr("{folder}: cannot make this folder: {cause}", folder=folder, cause=error.strerror)
        ) from error
    return folder / f"{name}{SUFFIX}"


def unused_autosave(folder: Path, title: str) -> Path:
    return path_for(folder, unused_path(folder, f"{title} {_AUTOSAVE}", SUFFIX).name)


def next_backup(folder: Path, title: str) -> Path:
    """The path for the next backup: the first that is free, or else the oldest."""
    paths = [
        path_for(folder / BACKUPS, english(f"{title} backup {n + 1}")) for n in range(_BACKUPS_KEPT)
    ]
    return min(paths, key=lambda path: path.stat().st_mtime_ns if path.exists() else 0)


def games_in(folder: Path) -> list[Path]:
    """The saves and backups in a folder, newest first."""
    return saves_in(folder, folder / BACKUPS)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem} {number}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


def is_autosave(path: Path) -> bool:
    return re.fullmatch(rf".* {_AUTOSAVE} \d+", path.stem) is not None
