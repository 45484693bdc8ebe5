"""Reads one pack, of whatever kind, noting every problem that it has."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ttdlike.content.buildings import BuildingDesign
from ttdlike.content.models import Model
from ttdlike.content.names import clean_name
from ttdlike.content.packs import Setting
from ttdlike.content.shelters import Shelter
from ttdlike.language import tr
from ttdlike.packs.graphics.sheets import Offer
from ttdlike.packs.grf.binary.sources import GrfSource, read_sources, sources_in
from ttdlike.packs.grf.sortd.compiler import MAX_SOURCE_MEBIBYTES, compile_text
from ttdlike.packs.native.additions import Definitions
from ttdlike.packs.native.first_digest import as_first_written
from ttdlike.packs.native.manifest import (
    MANIFEST,
    MAX_MANIFEST_MEBIBYTES,
    Credits,
    read_manifest,
)
from ttdlike.packs.native.pack_files import MAX_FOLDER_DEPTH, FolderFiles, PackFiles, ZipFiles
from ttdlike.packs.native.png import MAX_PACK_PIXELS
from ttdlike.packs.native.png_sheets import PngSheet
from ttdlike.packs.native.translations import in_spoken_language, warn_of_strays
from ttdlike.packs.reading.problems import Mistake, Problems
from ttdlike.packs.reading.stamps import Stamps
from ttdlike.packs.reading.toml_reader import parse_toml

GRF_SUFFIXES = (".grf", ".tar")


@dataclass
class Contents:
    """What a pack holds. Its GRF files are run later, together with those of the other packs."""

    problems: Problems = field(default_factory=Problems)
    stamps: Stamps = field(default_factory=Stamps)
    name: str = ""  # if it has a manifest
    description: str = ""
    translations: dict[str, str] = field(default_factory=dict)  # by the text in English
    credits: Credits = field(default_factory=Credits)
    definitions: Definitions | None = None
    sources: list[GrfSource] = field(default_factory=list)
    # These depend on the parameters. As it is read, a pack has those of the default settings.
    offers: list[Offer] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    shelters: list[Shelter] = field(default_factory=list)
    buildings: list[BuildingDesign] = field(default_factory=list)

    def set_to(self, settings: Mapping[str, Setting]) -> "Contents":
        if not self.definitions:
            return self
        return replace(self, **self.definitions.set_to(settings)._asdict())

    @property
    def digest(self) -> str:
        """A hash of the parts that a save keeps a copy of: all but the sheets."""
        return self._hash(msgspec.json.encode([*self.models, *self.shelters, *self.buildings]))

    def had_digest(self, digest: str) -> bool:
        """Whether this is the pack that a save of any format knew by that digest."""
        first = None if self.shelters or self.buildings else as_first_written(self.models)
        return digest == self.digest or (first is not None and digest == self._hash(first))

    def _hash(self, additions: bytes) -> str:
        digest = hashlib.sha256(additions)
        for source in self.sources:
            digest.update(source.data)
        return digest.hexdigest()[:16]


def read_pack(path: Path, folder: type[FolderFiles] = FolderFiles) -> Contents:
    contents = Contents()
    contents.stamps.note(path)
    with contents.problems.at(str(path)):
        # Unlike `Path.exists`, this does not raise for a name that is too long.
        if not os.path.exists(path):  # noqa: PTH110
            raise Mistake(tr("no such pack"))
        if path.is_dir():
            _read_files(folder(path, contents.stamps), contents)
        elif path.is_file() and path.suffix.lower() == ".zip":
            _read_files(ZipFiles(path, contents.stamps), contents)
        else:
            contents.sources = read_sources(path)
    return contents


def _read_files(files: PackFiles, contents: Contents) -> None:
    for _ in range(MAX_FOLDER_DEPTH):
        names = files.names()
        if MANIFEST in map(str.lower, names):
            with contents.problems.at(files.location(MANIFEST)):
                _read_manifest(files, contents)
            return
        if grfs := [name for name in names if name.lower().endswith(GRF_SUFFIXES)]:
            _read_road_files(files, grfs, contents)
            return
        if not files.unwrap():
            break
    raise Mistake(tr("it holds no {manifest} and no .grf file", manifest=MANIFEST))


def _read_manifest(files: PackFiles, contents: Contents) -> None:
    location, problems = files.location(MANIFEST), contents.problems
    table = parse_toml(files.read(MANIFEST, MAX_MANIFEST_MEBIBYTES))
    manifest = read_manifest(table, location, problems)
    contents.translations = local = in_spoken_language(manifest)
    contents.name, contents.description = clean_name(manifest.name), manifest.description
    contents.name = local.get(contents.name, contents.name)
    contents.description = local.get(contents.description, contents.description)
    contents.credits = manifest.credits
    contents.definitions = definitions = Definitions(files, manifest, location, problems)
    contents.offers, contents.models, contents.buildings, contents.shelters = definitions.set_to({})
    _read_road_files(files, manifest.road_files, contents)
    warn_of_strays(manifest, [source.data for source in contents.sources], location, problems)
    sheets = (sheet for offer in definitions.everything().offers for sheet in offer.sheets)
    pngs = {png for sheet in sheets if isinstance(sheet, PngSheet) for png in sheet.pngs}
    if sum(png.size[0] * png.size[1] for png in pngs) > MAX_PACK_PIXELS:
        raise Mistake(
            tr("a pack's sheets may have at most {most:,} pixels in all", most=MAX_PACK_PIXELS)
        )


def _read_road_files(files: PackFiles, names: list[str], contents: Contents) -> None:
    for name in dict.fromkeys(names):
        with contents.problems.at(location := files.location(name)):
            if name.lower().endswith(".toml"):
                compiled = compile_text(location, files.read(name, MAX_SOURCE_MEBIBYTES))
                contents.sources.append(GrfSource(location, compiled))
            else:
                contents.sources += sources_in(location, files.read(name))
