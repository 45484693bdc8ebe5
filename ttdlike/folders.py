"""Where bundled content and the player's own files live."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """`sprites`, `grf` or `saves`: inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def bundled_font() -> Path:
    return bundled("sprites") / "font" / "Inter-SemiBold.otf"


def is_bundled(save: Path) -> bool:
    return save.parent == bundled("saves")


def user_saves() -> Path:
    return platformdirs.user_data_path("ttdlike", appauthor=False) / "saves"


def user_cache() -> Path:
    """For what the game can make again, since the install may be read-only."""
    return platformdirs.user_cache_path("ttdlike", appauthor=False)


def first_town() -> Path:
    """The map that the game opens on."""
    return bundled("saves") / "first_town.ttdlike"


def user_packs() -> Path:
    return user_saves().with_name("packs")


def base_pack() -> Path:
    """The art that every game has."""
    return bundled("sprites") / "base"


def pack_folders() -> tuple[Path, Path]:
    """Where the packs are that the pack window offers."""
    return user_packs(), bundled("sprites")
