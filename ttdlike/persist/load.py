"""Reads a world from a file that may be damaged, or not a save at all."""

import io
import math
import stat
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.road_types import RoadTypes
from ttdlike.errors import GameError
from ttdlike.language import tr
from ttdlike.persist import format as layout
from ttdlike.persist import migrations
from ttdlike.persist.save import Snapshot
from ttdlike.sim.traffic import paths
from ttdlike.world.invariants import BrokenInvariant, check
from ttdlike.world.state.table import Table
from ttdlike.world.state.tiles import Tiles
from ttdlike.world.world import World

# What zipfile, numpy and msgspec raise for bytes that are not what they claim to be.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, SyntaxError,
    TypeError, OverflowError, tokenize.TokenError, msgspec.DecodeError, BrokenInvariant,
)  # fmt: skip
_FIRST_WITH_NODES = 4
_TILE_MEMBERS = {layout.member_name("tiles", column) for column in Tiles.declared()}


class _WaryFile(io.FileIO):
    """zipfile reads a whole directory before anything is checked, so this refuses large reads."""

    most: int | None = layout.MAX_DIRECTORY_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if self.most and (size or 0) > self.most:
            raise zipfile.BadZipFile
        return super().read(size)


def load(path: Path) -> World:
    with _opened(path) as archive:
        return _read_world(archive, _read_header(archive, path))


def peek(path: Path) -> tuple[layout.Header, bytes]:
    """The header and the thumbnail, which is empty if there is none."""
    with _opened(path) as archive:
        header, size = _read_header(archive, path), 3 * math.prod(layout.THUMBNAIL_SIZE)
        has_one = any(
            (m.filename, m.file_size) == (layout.THUMBNAIL, size) for m in archive.infolist()
        )
        return header, _read_member(archive, layout.THUMBNAIL) if has_one else b""


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with ExitStack() as stack:
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise GameError(tr("{path}: cannot open: it is not a file", path=path))
            file = stack.enter_context(_WaryFile(path))
        except OSError as error:
            raise GameError(
                tr("{path}: cannot open: {cause}", path=path, cause=error.strerror)
            ) from error
        try:
            archive, file.most = stack.enter_context(zipfile.ZipFile(file)), None
        except _DAMAGE as error:
            raise GameError(
                tr("{path}: not a ttdlike save, or one that was cut short", path=path)
            ) from error
        try:
            yield archive
        except _DAMAGE as error:
            raise GameError(
                tr("{path}: the save is damaged: {error}", path=path, error=error)
            ) from error


def _read_header(archive: zipfile.ZipFile, path: Path) -> layout.Header:
    foreign = GameError(tr("{path}: a zip file, but not a ttdlike save", path=path))
    if layout.HEADER not in archive.namelist():
        raise foreign
    tables = (m for m in archive.infolist() if m.filename not in _TILE_MEMBERS)
    header_bytes = archive.getinfo(layout.HEADER).file_size
    if (
        sum(m.file_size for m in tables) > layout.MAX_TABLE_BYTES
        or header_bytes > layout.MAX_HEADER_BYTES
    ):
        raise GameError(
            tr("{path}: too large: a save's tables may be 256 MiB, and its header 4 MiB", path=path)
        )
    text = _read_member(archive, layout.HEADER)
    try:
        signature = msgspec.json.decode(text, type=layout.Signature)
    except msgspec.ValidationError:
        raise foreign from None
    if signature.format != layout.FORMAT:
        raise foreign
    if signature.version > layout.VERSION:
        raise GameError(
            tr(
                "{path}: save format {format} needs a newer ttdlike; this one reads up to format "
                "{newest}",
                path=path,
                format=signature.version,
                newest=layout.VERSION,
            )
        )
    header = msgspec.json.decode(text, type=layout.Header)
    if header.version == 1:
        # The flag had no effect then, and such a map has no substations to keep its lines going.
        header.setup = msgspec.structs.replace(header.setup, power=False)
    return header


def _read_world(archive: zipfile.ZipFile, header: layout.Header) -> World:
    names = {name for name in archive.namelist() if name.endswith(".npy")}
    for name in names & _TILE_MEMBERS:
        if archive.getinfo(name).file_size > 2 * (header.setup.size + 2) ** 2:
            raise ValueError(tr("{name} has the wrong shape", name=name))
    arrays = {name: _read_array(archive, name) for name in sorted(names)}
    migrations.upgrade(arrays, header.version)
    world = restored(Snapshot(header, arrays, b""))
    if header.version < _FIRST_WITH_NODES:
        paths.complete(world)
    return world


def restored(snapshot: Snapshot) -> World:
    """Build a world from a snapshot. The world takes over the snapshot's arrays."""
    header, found, _ = snapshot
    world = World(header.setup, RoadTypes(header.road_types), header.models)
    world.millis, world.packs, world.view = header.millis, header.packs, header.view
    world.scenario, world.real_place = header.scenario, header.real_place
    world.shelters, world.building_designs = header.shelters, header.building_designs
    world.news.extend(header.news)
    for part_name, part in world.parts().items():
        arrays: dict[str, Ints] = {}
        for column_name, blank in part.arrays().items():
            name = layout.member_name(part_name, column_name)
            if (array := found.get(name)) is None:
                raise ValueError(tr("{name} is missing", name=name))
            if array.dtype != blank.dtype:
                raise ValueError(tr("{name} holds the wrong kind of numbers", name=name))
            first = next(iter(arrays.values()), array) if isinstance(part, Table) else blank
            if array.shape != (len(first), *blank.shape[1:]) or len(first) < len(blank):
                raise ValueError(tr("{name} has the wrong shape", name=name))
            arrays[column_name] = array
        part.adopt(arrays)
    check(world)
    return world


def _read_array(archive: zipfile.ZipFile, name: str) -> Ints:
    """Unlike `np.load`, this never allocates what a header merely claims."""
    data = _read_member(archive, name)
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, fortran_order, dtype = np.lib.format.read_array_header_1_0(stream)
    if dtype.kind not in "iu" or len(shape) not in (1, 2):
        raise ValueError(tr("{name} holds the wrong kind of numbers", name=name))
    values = np.frombuffer(data, dtype, offset=stream.tell())
    if len(values) != math.prod(shape):
        raise ValueError(tr("{name} has the wrong length", name=name))
    values = values.reshape(shape, order="F" if fortran_order else "C")
    return values.astype(dtype.newbyteorder("="), order="C")


def _read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(tr("{name} is neither stored nor deflated", name=name))
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)
