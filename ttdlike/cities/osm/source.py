"""Opens an OpenStreetMap file, and turns whatever is wrong with it into one message."""

import stat
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import osmium

from ttdlike.arrays import Floats
from ttdlike.errors import GameError
from ttdlike.language import tr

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
_BYTES_PER_WAY = {"pbf": 60, "osm": 1200, "osm.gz": 150, "osm.bz2": 110}
_PBF_MARK = b"OSMHeader"
_WKB_HEADER = struct.calcsize("<bII")


class Source:
    """A file that is being read. Each object that it gives is valid only until the next.

    Overpass writes ways before their nodes, so the nodes have a first pass of their own.
    """

    def __init__(self, path: Path, folder: Path) -> None:
        kind, size = _format_of(path), path.stat().st_size
        self.path, self.likely_ways = path, size / _BYTES_PER_WAY[kind]
        self._file = osmium.io.File(str(path.absolute()), kind)
        on_disk = f"sparse_file_array,{folder / 'nodes'}"
        index = osmium.index.create_map(on_disk if size > _LARGE_FILE_BYTES else "flex_mem")
        self._locator = osmium.NodeLocationsForWays(index)
        self._locator.ignore_errors()
        self._wkb = osmium.geom.WKBFactory()

    def nodes(self, *keys: str) -> Iterator[Any]:
        """Those with one of these tags. It also notes where all the others are."""
        return self._pass(osmium.osm.NODE, self._locator, osmium.filter.KeyFilter(*keys))

    def ways(self, *filters: Any) -> Iterator[Any]:
        return self._pass(osmium.osm.WAY, self._locator, *filters)

    def relations(self, *types: str) -> Iterator[Any]:
        typed = osmium.filter.TagFilter(*(("type", each) for each in types))
        return self._pass(osmium.osm.RELATION, typed)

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
            elif node.ref < 0 and node.ref in self._drafts:
                runs[-1].append(self._drafts[node.ref])
            elif runs[-1]:
                runs.append([])
        if len(way.nodes) > 3 and way.is_closed() and "highway" not in way.tags:
            ring = [point for run in runs for point in run]
            runs = [ring if ring[:1] == ring[-1:] else ring + ring[:1]]
        return [np.array(run) for run in runs if len(set(run)) > 1]

    @cached_property
    def _drafts(self) -> dict[int, tuple[float, float]]:
        """Nodes drawn in an editor have negative ids, which osmium's index cannot hold."""
        nodes = (n for n in self._pass(osmium.osm.NODE) if n.id < 0 and n.location.valid())
        return {node.id: (node.lon, node.lat) for node in nodes}

    def _pass(self, kind: osmium.osm.osm_entity_bits, *handlers: Any) -> Iterator[Any]:
        with osmium.io.Reader(self._file, kind) as reader:
            found: Iterator[Any] = osmium.OsmFileIterator(reader, *handlers)
            yield from (each for each in found if each.visible)


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    with tempfile.TemporaryDirectory(prefix="ttdlike-", ignore_cleanup_errors=True) as folder:
        try:
            yield Source(path, Path(folder))
        except OSError as error:
            raise GameError(
                tr("{path}: cannot open: {cause}", path=path, cause=error.strerror)
            ) from error
        except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
            raise GameError(
                tr("{path}: damaged, or not an OpenStreetMap file: {cause}", path=path, cause=error)
            ) from error


def _format_of(path: Path) -> str:
    """By its first bytes, since a download is often named just `map`."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise GameError(tr("{path}: cannot open: it is not a file", path=path))
    if status.st_size > MAX_FILE_BYTES:
        raise GameError(
            tr(
                "{path}: too large: the limit is {most} GiB. Use an extract of the city or "
                "its region",
                path=path,
                most=MAX_FILE_BYTES >> 30,
            )
        )
    with path.open("rb") as file:
        start = file.read(64)
    if not start:
        raise GameError(tr("{path}: the file is empty", path=path))
    if _PBF_MARK in start:
        return "pbf"
    for mark, name in _FORMATS.items():
        if start.lstrip().startswith(mark):
            return name
    fault = tr("{path}: not an OpenStreetMap file (.osm.pbf, .osm, .osm.gz or .osm.bz2)", path=path)
    if start.startswith(b"PK"):
        fault += ". " + tr("If this zip holds one, unpack it first")
    raise GameError(fault)
