"""Opens an OpenStreetMap file, and turns whatever is wrong with it into one message."""

import stat
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import osmium

from ttdlike.arrays import Floats
from ttdlike.errors import GameError

MAX_FILE_BYTES = 2 << 30
# Past this, the positions of nodes are kept in a temporary file rather than in memory.
_LARGE_FILE_BYTES = 32 << 20

_FORMATS = {
    b"\x1f\x8b": "osm.gz",
    b"BZh": "osm.bz2",
    b"<": "osm",
    b"\xef\xbb\xbf<": "osm",
    b"\xff\xfe<": "osm",
}
_PBF_MARK = b"OSMHeader"
_WANTED = "an OpenStreetMap file (.osm.pbf, .osm, .osm.gz or .osm.bz2)"
_WKB_HEADER = struct.calcsize("<bII")


class Source:
    """A file that is being read. It remembers where the nodes are, for all later passes."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.format = _format_of(path)
        self.bytes = path.stat().st_size
        self._file = osmium.io.File(str(path.absolute()), self.format)
        on_disk = f"sparse_file_array,{folder / 'nodes'}"
        index = osmium.index.create_map(on_disk if self.bytes > _LARGE_FILE_BYTES else "flex_mem")
        self._locator = osmium.NodeLocationsForWays(index)
        self._locator.ignore_errors()
        self._wkb = osmium.geom.WKBFactory()

    def objects(self, kinds: osmium.osm.osm_entity_bits, *filters: Any) -> Iterator[Any]:
        """Each is valid only until the next."""
        with osmium.io.Reader(self._file, kinds) as reader:
            yield from osmium.OsmFileIterator(reader, self._locator, *filters)

    def lines_of(self, way: Any) -> list[Floats]:
        """A way's longitudes and latitudes, broken wherever the file lacks a node."""
        try:
            line = bytes.fromhex(self._wkb.create_linestring(way))
            return [np.frombuffer(line, offset=_WKB_HEADER).reshape(-1, 2)]
        except (osmium.InvalidLocationError, RuntimeError):
            pass
        runs: list[list[tuple[float, float]]] = [[]]
        for node in way.nodes:
            if node.location.valid():
                runs[-1].append((node.lon, node.lat))
            elif runs[-1]:
                runs.append([])
        if len(way.nodes) > 3 and way.is_closed() and "highway" not in way.tags:
            ring = [point for run in runs for point in run]
            runs = [ring if ring[:1] == ring[-1:] else ring + ring[:1]]
        return [np.array(run) for run in runs if len(set(run)) > 1]


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    with tempfile.TemporaryDirectory(prefix="ttdlike-", ignore_cleanup_errors=True) as folder:
        try:
            yield Source(path, Path(folder))
        except OSError as error:
            raise GameError(f"{path}: cannot open: {error.strerror}") from error
        except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
            raise GameError(f"{path}: damaged, or not an OpenStreetMap file: {error}") from error


def _format_of(path: Path) -> str:
    """By its first bytes, since a download is often named just `map`."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise GameError(f"{path}: cannot open: it is not a file")
    if status.st_size > MAX_FILE_BYTES:
        raise GameError(
            f"{path}: too large: the limit is {MAX_FILE_BYTES >> 30} GiB. "
            "Use an extract of the city or its region"
        )
    with path.open("rb") as file:
        start = file.read(64)
    if not start:
        raise GameError(f"{path}: the file is empty")
    if _PBF_MARK in start:
        return "pbf"
    for mark, name in _FORMATS.items():
        if start.lstrip().startswith(mark):
            return name
    raise GameError(f"{path}: not {_WANTED}")
