"""Loads road types and their pictures from GRF files.

Loading is a series of passes, each a table from action number to handler. A pass covers every
file before the next one starts, which lets a list name a label that a later file defines.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttdlike.content.road_types import RoadType
from ttdlike.errors import GameError
from ttdlike.packs.grf.actions import Action, read_actions
from ttdlike.packs.grf.container import GrfFile, read_grf
from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.grf.groups import Groups
from ttdlike.packs.grf.sortd import SortdBlocks
from ttdlike.packs.grf.texts import Texts
from ttdlike.packs.grf.unused import unused_content
from ttdlike.packs.sheets import Offer

_VERSIONS = range(2, 9)


class Loaded(NamedTuple):
    road_types: list[RoadType]
    warnings: list[str]


def load_road_types(paths: Sequence[Path], base: Iterable[RoadType] = ()) -> Loaded:
    """`base` as the files edit it, in its own order, followed by the types that they add."""
    road_types = {road.label: road for road in base}
    packs = [_Pack(read_grf(path), road_types) for path in paths]
    for handlers in _PASSES:
        for pack in packs:
            pack.run(handlers)
    for pack in packs:
        pack.finish()
    return Loaded(list(road_types.values()), [line for pack in packs for line in pack.warnings])


def load_offers(path: Path) -> list[Offer]:
    """A file's pictures. Unlike its road types, they depend on no other file."""
    pack = _Pack(read_grf(path), {})
    pack.run(_RESERVE)
    pack.run(_PICTURES)
    return pack.groups.offers()


_Handlers = Mapping[int, Callable[["_Pack", Cursor], None]]


class _Pack:
    """What is known of one file, from pass to pass."""

    def __init__(self, file: GrfFile, road_types: dict[str, RoadType]) -> None:
        self.warnings: dict[str, None] = {}  # an ordered set: each pass meets the same faults
        self._file = file
        self._version = _read_version(file)
        self._texts = Texts()
        self._blocks = SortdBlocks(road_types, self._warn)
        self.groups = Groups(file, self._blocks.labels, self._version)

    def run(self, handlers: _Handlers) -> None:
        for action, body in read_actions(self._file):
            if handler := handlers.get(action):
                handler(self, body)

    def reserve_labels(self, body: Cursor) -> None:
        self._blocks.reserve_labels(body)

    def set_properties(self, body: Cursor) -> None:
        self._blocks.set_properties(body)

    def read_texts(self, body: Cursor) -> None:
        self._texts.read(body, self._version)

    def finish(self) -> None:
        self._blocks.set_texts(self._texts)
        if unused := unused_content(self._file):
            self._warn(f"only SORTD road types are read; not used: {', '.join(unused)}")

    def _warn(self, message: str) -> None:
        self.warnings[f"{self._file.path}: {message}"] = None


_RESERVE: _Handlers = {Action.PROPERTIES: _Pack.reserve_labels}
_ACTIVATE: _Handlers = {Action.PROPERTIES: _Pack.set_properties, Action.TEXTS: _Pack.read_texts}
_PASSES = (_RESERVE, _ACTIVATE)
_PICTURES: _Handlers = {
    Action.PROPERTIES: _Pack.set_properties,  # It may give an id to another label on the way.
    Action.METADATA: lambda pack, body: pack.groups.choose_palette(body),
    Action.PICTURE_SETS: lambda pack, body: pack.groups.define_sets(body),
    Action.PICTURE_GROUP: lambda pack, body: pack.groups.define_group(body),
    Action.USE_GROUPS: lambda pack, body: pack.groups.use_groups(body),
}


def _read_version(file: GrfFile) -> int:
    for action, body in read_actions(file):
        if action == Action.IDENTITY:
            version = body.byte()
            if version not in _VERSIONS:
                cause = f"GRF version {version} is not from {_VERSIONS[0]} to {_VERSIONS[-1]}"
                raise body.error(cause, body.offset - 1)
            body.skip(4)  # GRF id
            body.string()  # name
            return version
    raise GameError(f"{file.path}: offset {len(file.data)}: no Action 8 identifies the pack")
