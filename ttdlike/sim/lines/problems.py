"""Why a line cannot run, and how that is worded."""

from typing import NamedTuple

from ttdlike.geometry.edges import Tile
from ttdlike.language import english, tr, translatable

NEEDS = {"trolleybus": "wire", "tram": "track"}
USABLE_ROAD = english("usable road")
# By what is lacking: alone, and after a line's name.
_HEADLINES = {
    "wire": (translatable("Needs wire"), translatable("{line} needs wire")),
    "track": (translatable("Needs track"), translatable("{line} needs track")),
    USABLE_ROAD: (translatable("Needs usable road"), translatable("{line} needs usable road")),
    "depot": (translatable("Needs a depot"), translatable("{line} needs a depot")),
    "power": (translatable("Needs power"), translatable("{line} needs power")),
    "": (translatable("Needs attention"), translatable("{line} needs attention")),
}
GAPS = {
    "wire": translatable("No wire on tile {tile}, on the way to {goal}."),
    "track": translatable("No track on tile {tile}, on the way to {goal}."),
    USABLE_ROAD: translatable("No usable road on tile {tile}, on the way to {goal}."),
}
GAPS_SHOWN = {
    "wire": translatable("No wire on the way to {goal}."),
    "track": translatable("No track on the way to {goal}."),
    USABLE_ROAD: translatable("No usable road on the way to {goal}."),
}


class Problem(NamedTuple):
    text: str
    tiles: tuple[Tile, ...] = ()
    # What the line lacks, such as "wire", if adding that to `tiles` is all that it needs.
    lack: str = ""
    needs_depot: bool = False
    needs_substation: bool = False
    without_tile: str = ""  # the text, if it has coordinates, put for one who can see the map

    @property
    def shown(self) -> str:
        """A script needs a tile's coordinates, but a window can show the place."""
        return self.without_tile or self.text

    @property
    def headline(self) -> str:
        return tr(self._headlines[0])

    def headline_for(self, line_name: str) -> str:
        return tr(self._headlines[1], line=line_name)

    @property
    def _headlines(self) -> tuple[str, str]:
        lacking = self.lack or "depot" * self.needs_depot or "power" * self.needs_substation
        return _HEADLINES[lacking]
