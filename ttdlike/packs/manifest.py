"""A sprite pack's pack.toml. docs/packs.md describes it for those who write one."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from ttdlike.errors import GameError
from ttdlike.packs.conditions import Condition, Zones, label_ids

MANIFEST = "pack.toml"
_MAX_BYTES = 1 << 20

# How many pictures each group has: exactly one of a tuple, or any multiple of a number.
GROUP_SIZES: dict[str, tuple[int, ...] | int] = {
    "menu": (12,),
    "one_way": (8,),
    "road": (19,),
    "tunnel": (4,),
    "hangers": (29,),
    "masts": (29,),
    "bridge": (6,),
    "bridge_frame": (14,),
    "portal": (4,),
    "crossing": (2,),
    "barrier": (8,),
    "rail": (19,),
    "depot": (6,),
    "furniture": (4,),
    "stop": (34,),
    "ground": (1,),
    "foundation": (2,),
    "field": 1,
    "hedge": (4,),
    "trees": 4,
    "building": 4,
    "vehicle": (160,),
    "person": 1,
    "walker": 16,
    "cyclist": 32,
    "substation": (4,),
    "icon": (1,),
}

_Side = Annotated[int, Meta(ge=1, le=2048)]
_Offset = Annotated[int, Meta(ge=-2048, le=2048)]


class SheetEntry(Struct, frozen=True, forbid_unknown_fields=True):
    group: str
    file: str
    cell: tuple[_Side, _Side]
    anchor: tuple[_Offset, _Offset]
    count: Annotated[int, Meta(ge=1, le=4096)]
    zoom: int
    names: tuple[str, ...] = field(name="for", default=())
    zones: Zones | None = None
    when: Condition | tuple[Condition, ...] = ()
    mask: str | None = None

    def __post_init__(self) -> None:
        sizes = GROUP_SIZES.get(self.group)
        if sizes is None:
            raise ValueError(f"no group is called {self.group!r}; use {', '.join(GROUP_SIZES)}")
        if isinstance(sizes, int) and self.count % sizes:
            raise ValueError(f"group {self.group!r} needs a multiple of {sizes} pictures")
        if isinstance(sizes, tuple) and self.count not in sizes:
            raise ValueError(f"group {self.group!r} needs {' or '.join(map(str, sizes))} pictures")
        if self.zoom not in (1, 2, 4):
            raise ValueError("zoom must be 1, 2 or 4")
        label_ids(self.conditions)  # It refuses too many labels.

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The sheet is used where any of these holds."""
        return (self.when,) if isinstance(self.when, Condition) else self.when or (Condition(),)


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    sheets: tuple[SheetEntry, ...] = field(name="sheet", default=())


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise GameError(f"{path}: a manifest may be at most 1 MiB")
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Manifest)
    except OSError as error:
        raise GameError(f"{path}: cannot read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise GameError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except msgspec.DecodeError as error:
        raise GameError(f"{path}: {error}") from error
