"""Loads road types and their pictures from GRF files.

Loading is a series of passes, each a table from action number to handler. A pass covers every
file before the next one starts, which lets a list name a label that a later file defines.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ttdlike.content.models import Model
from ttdlike.content.road_types import RoadType
from ttdlike.errors import GameError
from ttdlike.packs.grf.actions import Action, read_actions
from ttdlike.packs.grf.container import GrfFile, read_grf
from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.grf.groups import Groups
from ttdlike.packs.grf.reports import GrfReport, Parameter
from ttdlike.packs.grf.sortd import SortdBlocks
from ttdlike.packs.grf.sources import GrfSource, read_sources
from ttdlike.packs.grf.text_codes import decode_text
from ttdlike.packs.grf.texts import Texts
from ttdlike.packs.grf.unused import unused_content
from ttdlike.packs.sheets import Offer

__all__ = ["GrfReport", "GrfSource", "Loaded", "Parameter", "load_grfs", "read_sources"]

_VERSIONS = range(2, 9)


class Loaded(NamedTuple):
    road_types: list[RoadType]
    models: list[Model]
    offers: list[Offer]
    reports: list[GrfReport]  # one for each source


def load_grfs(sources: Sequence[GrfSource], road_types: Iterable[RoadType] = ()) -> Loaded:
    """What the files define, loaded together. Raises GameError for a file that is corrupt.

    The road types are those given, as the files edit them, followed by those that they add.
    """
    types = {road.label: road for road in road_types}
    packs = [_Pack(read_grf(source.name, source.data), types) for source in sources]
    for handlers in _PASSES:
        for pack in packs:
            pack.run(handlers)
    for pack in packs:
        pack.finish()
    offers = [offer for pack in packs for offer in pack.groups.offers()]
    return Loaded(list(types.values()), [], offers, [pack.report() for pack in packs])


_Handlers = Mapping[int, Callable[["_Pack", Cursor], None]]


class _Pack:
    """What is known of one file, from pass to pass."""

    def __init__(self, file: GrfFile, road_types: dict[str, RoadType]) -> None:
        self.warnings: dict[str, None] = {}  # an ordered set: each pass meets the same faults
        self._file = file
        self._version, self._grfid, self._name = _read_identity(file)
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

    def report(self) -> GrfReport:
        labels = tuple(self._blocks.labels.values())
        warnings = tuple(self.warnings)
        return GrfReport(self._file.name, self._grfid, self._name, "", warnings, (), labels, ())

    def _warn(self, message: str) -> None:
        self.warnings[f"{self._file.name}: {message}"] = None


_RESERVE: _Handlers = {Action.PROPERTIES: _Pack.reserve_labels}
_ACTIVATE: _Handlers = {
    Action.PROPERTIES: _Pack.set_properties,
    Action.TEXTS: _Pack.read_texts,
    Action.METADATA: lambda pack, body: pack.groups.choose_palette(body),
    Action.PICTURE_SETS: lambda pack, body: pack.groups.define_sets(body),
    Action.PICTURE_GROUP: lambda pack, body: pack.groups.define_group(body),
    Action.USE_GROUPS: lambda pack, body: pack.groups.use_groups(body),
}
_PASSES = (_RESERVE, _ACTIVATE)


def _read_identity(file: GrfFile) -> tuple[int, str, str]:
    for action, body in read_actions(file):
        if action == Action.IDENTITY:
            version = body.byte()
            if version not in _VERSIONS:
                cause = f"GRF version {version} is not from {_VERSIONS[0]} to {_VERSIONS[-1]}"
                raise body.error(cause, body.offset - 1)
            grfid, name = body.take(4).hex().upper(), decode_text(body.string())
            return version, grfid, "".join(piece for piece in name if isinstance(piece, str))
    raise GameError(f"{file.name}: offset {len(file.data)}: no Action 8 identifies the pack")
