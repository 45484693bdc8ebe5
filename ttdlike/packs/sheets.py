"""Sprite sheets, from whatever kind of pack: chosen for a tile, and cut to any zoom."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from ttdlike.packs.chains import Leaf
from ttdlike.packs.variables import NO_TILE, TileFacts

Colour = tuple[int, int, int]

_CHOICES_KEPT = 1 << 14


class Picture(NamedTuple):
    """An RGBA image, and where its top left lies from its anchor."""

    image: Image.Image
    left: int
    top: int


class Cell(NamedTuple):
    """A picture as its pack has it."""

    image: Image.Image  # RGBA
    mask: Image.Image | None  # white where it takes the company or line colour
    anchor: tuple[int, int]
    zoom: float


class Sheet(Leaf, ABC):
    """The pictures of one group, in the order of docs/packs.md."""

    def __init__(self, group: str, count: int) -> None:
        self.group = group
        self._count = count

    def __len__(self) -> int:
        return self._count

    @abstractmethod
    def cell(self, index: int) -> Cell: ...

    def picture(self, index: int, zoom: float, colour: Colour | None = None) -> Picture:
        image, mask, (anchor_x, anchor_y), drawn_for = self.cell(index)
        if colour and mask:
            tinted = ImageChops.multiply(image, Image.new("RGBA", image.size, colour))
            image = Image.composite(tinted, image, mask)
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        if zoom >= drawn_for:
            grow = int(zoom // drawn_for)
            image = image.crop((left, top, right, bottom))
            image = image.resize(
                (image.width * grow, image.height * grow), Image.Resampling.NEAREST
            )
            return Picture(image, (left - anchor_x) * grow, (top - anchor_y) * grow)
        # Cut on a grid through the anchor, so that shrinking does not shift the picture.
        shrink = int(drawn_for // zoom)
        left, top = left - (left - anchor_x) % shrink, top - (top - anchor_y) % shrink
        right, bottom = right + (left - right) % shrink, bottom + (top - bottom) % shrink
        image = image.crop((left, top, right, bottom)).reduce(shrink)
        return Picture(image, (left - anchor_x) // shrink, (top - anchor_y) // shrink)


class Offer(NamedTuple):
    """What a pack has for one group. Without names, it serves all."""

    group: str
    names: tuple[str, ...]
    choose: Callable[[TileFacts], Sheet | None]


class Art:
    """The offers of several packs, of which the later win."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        self._groups: dict[str, list[Offer]] = defaultdict(list)
        for offer in offers:
            self._groups[offer.group].insert(0, offer)
        self._chosen = lru_cache(_CHOICES_KEPT)(self._choose)

    def sheet(self, group: str, name: str = "", facts: TileFacts = NO_TILE) -> Sheet | None:
        """The sheet for `name` on such a tile; else one for all names; else None."""
        return self._chosen(group, name, facts)

    def _choose(self, group: str, name: str, facts: TileFacts) -> Sheet | None:
        named = [offer for offer in self._groups[group] if name in offer.names]
        general = [offer for offer in self._groups[group] if not offer.names]
        return next(filter(None, (offer.choose(facts) for offer in named + general)), None)
