"""One pack in a game's list: the player's choices for it, and what could be read of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec

from ttdlike.content.models import Model
from ttdlike.content.packs import PackChoice
from ttdlike.folders import base_pack, pack_folders, user_packs
from ttdlike.packs.contents import GRF_SUFFIXES, Contents, read_pack
from ttdlike.packs.grf.binary.sources import GrfSource
from ttdlike.packs.native.manifest import MANIFEST, read_manifest
from ttdlike.packs.native.parameters import Parameter
from ttdlike.packs.native.translations import in_spoken_language
from ttdlike.packs.reading.problems import Problems
from ttdlike.packs.reading.stamps import Stamps
from ttdlike.packs.reading.toml_reader import parse_toml


@dataclass(frozen=True, eq=False)
class Slot:
    choice: PackChoice
    stamps: Stamps  # of the latest reading, good or bad
    contents: Contents | None = None  # the last good version
    fault: str = ""  # why the latest reading failed, if it did

    @classmethod
    def at(cls, path: Path) -> "Slot":
        return cls(PackChoice(str(pack_path(path).absolute())), Stamps()).read_again()

    @classmethod
    def remembered(cls, choice: PackChoice, named: Sequence[Path] = ()) -> "Slot":
        """Read a saved game's pack. If it has moved, look in `named` and the packs folders."""
        slot = cls(choice, Stamps()).read_again()
        name = PureWindowsPath(choice.path).name  # which takes either kind of slash
        others = [*named, *(folder / name for folder in pack_folders())]
        for path in (path for path in others if path.name == name):
            if not slot.contents and (found := cls.at(path)).contents:
                return replace(found, choice=choice).chosen(path=found.choice.path)
        return slot

    @property
    def path(self) -> Path:
        return Path(self.choice.path)

    @cached_property
    def in_use(self) -> Contents | None:
        if not (self.contents and self.choice.enabled):
            return None
        return self.contents.set_to(self.choice.settings) if self.parameters else self.contents

    @property
    def parameters(self) -> list[Parameter]:
        """Those of its manifest. A GRF file's are in its report."""
        definitions = self.contents.definitions if self.contents else None
        return definitions.parameters if definitions else []

    @property
    def sources(self) -> list[GrfSource]:
        sources = self.in_use.sources if self.in_use else []
        parameters, draw_poles = self.choice.parameters, self.choice.draw_poles
        return [each._replace(parameters=parameters, draw_poles=draw_poles) for each in sources]

    @property
    def is_as_chosen(self) -> bool:
        """Whether it defines just what the game last took from it."""
        digest = self.choice.digest
        return self.in_use.had_digest(digest) if self.in_use else not digest

    def chosen(self, **fields: Any) -> "Slot":
        return replace(self, choice=msgspec.structs.replace(self.choice, **fields))

    def read_again(self) -> "Slot":
        fresh = read_pack(self.path)
        if fault := fresh.problems.summary:
            return replace(self, stamps=fresh.stamps, fault=fault)
        return Slot(self.choice, fresh.stamps, fresh)

    def fitted(self, model: Model) -> Model:
        return model if self.choice.draw_poles else model.with_painted_poles()


def pack_path(path: Path) -> Path:
    """The path of a pack. The path of a manifest means the folder that holds it."""
    return path.parent if path.name.lower() == MANIFEST else path


def is_pack(path: Path) -> bool:
    """Whether a path looks like a pack, judged without opening it."""
    return pack_path(path).is_dir() or path.suffix.lower() in (".zip", *GRF_SUFFIXES)


def title_on_offer(path: Path) -> str:
    """A bundled pack's own name. A player's is not read until it is added."""
    if path.parent == user_packs():
        return path.name
    manifest = read_manifest(parse_toml((path / MANIFEST).read_bytes()), MANIFEST, Problems())
    return in_spoken_language(manifest).get(manifest.name, manifest.name)


def packs_on_offer() -> list[Path]:
    """The packs in the player's folder, and the optional ones that come with the game."""
    found = (path for folder in pack_folders() for path in sorted(folder.glob("[!.]*")))
    return [
        path
        for path in found
        if is_pack(path)
        and path != base_pack()
        and (path.parent == user_packs() or (path / MANIFEST).exists())
    ]
