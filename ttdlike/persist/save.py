"""Writes a world to a file."""

import os
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple
from uuid import uuid4

import msgspec
import numpy as np

from ttdlike.arrays import Ints
from ttdlike.errors import GameError
from ttdlike.language import tr
from ttdlike.persist.format import FORMAT, HEADER, THUMBNAIL, VERSION, Header, member_name
from ttdlike.world.world import World

_TEMPORARY = ".saving-*.tmp"
# Nothing that is still being written goes this long untouched.
_ABANDONED_SECONDS = 30


class Snapshot(NamedTuple):
    """All that goes into a save."""

    header: Header
    arrays: dict[str, Ints]
    thumbnail: bytes

    @classmethod
    def of(cls, world: World, thumbnail: bytes = b"") -> "Snapshot":
        header = Header(
            FORMAT,
            VERSION,
            world.setup,
            world.millis,
            world.packs,
            world.view,
            list(world.road_types),
            world.models,
            world.scenario,
            world.population,
            tuple(world.news),
            building_designs=world.building_designs,
            shelters=world.shelters,
            real_place=world.real_place,
        )
        arrays = {
            member_name(part_name, column): array
            for part_name, part in world.parts().items()
            for column, array in part.arrays().items()
        }
        return cls(header, arrays, thumbnail)

    def detached(self) -> "Snapshot":
        """A copy that stays as it is while the game goes on."""
        return self._replace(arrays={name: array.copy() for name, array in self.arrays.items()})

    def write(self, path: Path) -> None:
        """Replace `path` only once the whole save is safely on disk."""
        target = Path(os.path.realpath(path))  # through a link, rather than over it
        temporary = target.parent / _TEMPORARY.replace("*", uuid4().hex)
        try:
            file = temporary.open("xb")
            try:
                with file:
                    self._write_zip(file)
                    file.flush()
                    os.fsync(file.fileno())
                temporary.replace(target)
            finally:
                temporary.unlink(missing_ok=True)
        except OSError as error:
            raise GameError(
                tr("{path}: cannot save: {cause}", path=path, cause=error.strerror)
            ) from error

    def _write_zip(self, file: BinaryIO) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in (
                (HEADER, msgspec.json.encode(self.header)),
                (THUMBNAIL, self.thumbnail),
            ):
                with archive.open(name, "w") as member:
                    member.write(data)
            for name, array in self.arrays.items():
                with archive.open(name, "w") as member:
                    np.lib.format.write_array(member, array, version=(1, 0))


def save(world: World, path: Path, thumbnail: bytes = b"") -> None:
    Snapshot.of(world, thumbnail).write(path)


def clear_interrupted(folder: Path) -> bool:
    """Remove what saves that were cut off have left, and say whether there was any."""
    found = False
    for path in folder.rglob(_TEMPORARY):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
                found = True
    return found
