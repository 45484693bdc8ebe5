"""A sheet: its entry in the manifest, and the PNG files behind that entry."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import asdict
from PIL import Image

from sprites.source import palette
from sprites.source.picture import ZOOM, Frame, Picture
from ttdlike.packs.native.conditions import Condition

# Fainter pixels than this may be cut off unnoticed.
_VISIBLE_ALPHA = 24


@dataclass(frozen=True)
class Sheet:
    """See docs/packs.md. `draw` makes the picture for a cell, or None to leave it blank."""

    name: str
    group: str
    frame: Frame
    count: int
    draw: Callable[[int], Picture | Image.Image | None]
    serves: tuple[str, ...] = ()  # the manifest's `for`
    zones: tuple[int, int] | None = None
    masked: bool = False
    columns: int = 4
    fills_cell: bool = False  # a texture, which is meant to touch its cell's edges
    indexed: bool = False  # saved in 256 colours, which is too few for some subjects
    when: tuple[Condition, ...] = ()  # used where any holds, ahead of sheets that have none

    @property
    def file(self) -> str:
        return f"{self.name}.png"

    @property
    def mask_file(self) -> str:
        return f"{self.name}_mask.png"

    def entry(self) -> dict[str, object]:
        fields = {
            "group": self.group,
            "for": self.serves,
            "file": self.file,
            "cell": self.frame.size,
            "anchor": self.frame.anchor,
            "count": self.count,
            "zoom": ZOOM,
            "zones": self.zones,
            "mask": self.masked and self.mask_file,
            "when": [_as_table(condition) for condition in self.when],
        }
        return {key: value for key, value in fields.items() if value}

    def write(self, folder: Path) -> list[int]:
        """Draw and save every picture, and return the indices of those cut off by their cells."""
        width, height = self.frame.size
        columns = min(self.columns, self.count)
        size = columns * width, math.ceil(self.count / columns) * height
        image, mask = Image.new("RGBA", size), Image.new("L", size)
        clipped = []
        for index in range(self.count):
            drawn = self.draw(index)
            if drawn is None:
                continue
            picture = drawn if isinstance(drawn, Picture) else Picture(drawn.convert("RGBA"))
            if picture.image.size != self.frame.size:
                raise ValueError(f"{self.name}: picture {index} is not the size of its cell")
            if not self.fills_cell and _touches_edge(picture.image):
                clipped.append(index)
            corner = index % columns * width, index // columns * height
            image.paste(picture.image, corner)
            if picture.mask:
                mask.paste(picture.mask, corner)
        if self.indexed:
            image, mask = palette.indexed(image), palette.indexed_mask(mask)
        image.save(folder / self.file, optimize=True)
        if self.masked:
            mask.save(folder / self.mask_file, optimize=True)
        return clipped


def as_toml(entry: dict[str, object]) -> str:
    return "[[sheet]]\n" + "".join(f"{key} = {_spelt(value)}\n" for key, value in entry.items())


def _spelt(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_spelt(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list) and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {_spelt(table)},\n" for table in value) + "]"
    # JSON spells strings, integers and lists as TOML does.
    return json.dumps(value)


def _as_table(condition: Condition) -> dict[str, object]:
    # A set's order changes from run to run.
    fields = asdict(condition) | {"pieces": sorted(condition.pieces)}
    return {key: value for key, value in fields.items() if value}


def _touches_edge(image: Image.Image) -> bool:
    alpha = np.asarray(image)[..., 3]
    return bool(max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) > _VISIBLE_ALPHA)
