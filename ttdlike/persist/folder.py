"""The player's folder of saves."""

import re
from itertools import count
from pathlib import Path

from ttdlike.errors import GameError
from ttdlike.persist.format import SUFFIX

LONGEST_NAME = 50
_AUTOSAVE = "autosave"


def saves_in(folder: Path) -> list[Path]:
    """Newest first."""
    saves = (path for path in folder.glob(f"*{SUFFIX}") if path.is_file())
    return sorted(saves, key=lambda path: -path.stat().st_mtime)


def path_for(folder: Path, name: str) -> Path:
    """Where a save of this name goes. The folder is made if need be."""
    name = name.strip().removesuffix(SUFFIX)
    if not name or re.search(r'[\\/:*?"<>|\x00-\x1f]', name):
        raise GameError('A name cannot be empty or contain any of \\ / : * ? " < > |')
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GameError(f"{folder}: cannot make this folder: {error.strerror}") from error
    return folder / f"{name}{SUFFIX}"


def unused_autosave(folder: Path, title: str) -> Path:
    paths = (path_for(folder, f"{title} {_AUTOSAVE} {number}") for number in count(1))
    return next(path for path in paths if not path.exists())


def is_autosave(path: Path) -> bool:
    return re.fullmatch(rf".* {_AUTOSAVE} \d+", path.stem) is not None
