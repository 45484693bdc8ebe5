"""Writes a world to a file."""

import os
import zipfile
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np

from ttdlike.errors import GameError
from ttdlike.persist.format import FORMAT, HEADER, VERSION, Header, member_name
from ttdlike.world.world import World


def save(world: World, path: Path) -> None:
    """Replace `path` only once the whole save is safely on disk."""
    target = Path(os.path.realpath(path))  # through a link, rather than over it
    temporary = target.parent / f".saving-{os.getpid()}.tmp"
    try:
        file = temporary.open("wb")
        try:
            with file:
                _write(world, file)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise GameError(f"{path}: cannot save: {error.strerror}") from error


def _write(world: World, file: BinaryIO) -> None:
    header = Header(
        FORMAT,
        VERSION,
        world.setup,
        world.millis,
        world.packs,
        world.view,
        list(world.road_types),
        world.models,
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(HEADER, "w") as member:
            member.write(msgspec.json.encode(header))
        for part_name, part in world.parts().items():
            for column_name, array in part.arrays().items():
                with archive.open(member_name(part_name, column_name), "w") as member:
                    np.lib.format.write_array(member, array, version=(1, 0))
