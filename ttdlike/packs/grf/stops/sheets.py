"""A road stop's layouts as a sheet, in the order of the `stop` group."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from PIL import Image

from ttdlike.packs.graphics.sheets import BLANK, Cell, Sheet, stacked
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.sprites import verges
from ttdlike.packs.grf.sprites.layouts import Piece
from ttdlike.packs.grf.sprites.pictures import read_picture
from ttdlike.packs.grf.sprites.recolouring import ONE_COLOUR_TABLES

# The ground and then the buildings, for one way of facing; empty if the design has no such view.
View: TypeAlias = tuple[Piece | None, ...]

# OpenTTD's views: drive-in from NE, SE, SW and NW, then these. Lorries' views follow buses'.
ALONG_X, ALONG_Y, VIEWS = 4, 5, 6

_GROUND, _REAR, _FRONT = range(3)
_FOR_ONE_SORT = (
    *((view, part) for part in (_GROUND, _REAR, _FRONT) for view in range(ALONG_X)),
    *((view, part) for part in (_REAR, _FRONT) for view in (ALONG_Y, ALONG_X)),
)
_ICONS = (None, None)
_ORDER = (*_ICONS, *((view + first, part) for first in (0, VIEWS) for view, part in _FOR_ONE_SORT))
_ROADS = {ALONG_X: verges.NE | verges.SW, ALONG_Y: verges.NW | verges.SE}
_MIDDLE, _ABOVE_VEHICLES = 8, 8
_GLASS_OPACITY = 0.25


class StopSheet(Sheet):
    """Each picture is put together when it is first drawn."""

    from_openttd = True

    def __init__(self, pack: Pack, views: Sequence[View]) -> None:
        super().__init__("shelter", len(_ORDER))
        self._pack, self._views = pack, views
        self._made: dict[int, dict[int, Cell]] = {}

    def cell(self, index: int) -> Cell:
        if (place := _ORDER[index]) is None:
            return BLANK
        view, part = place
        if view not in self._made:
            self._made[view] = self._parts(self._views[view], view % VIEWS)
        return self._made[view][part]

    def _parts(self, pieces: View, view: int) -> dict[int, Cell]:
        parts: dict[int, list[Cell]] = {_GROUND: [], _REAR: [], _FRONT: []}
        for parent, cell in sorted(self._placed(pieces), key=lambda each: _nearness(each[0])):
            if parent is not None:
                parts[_FRONT if _hides_vehicles(parent, view) else _REAR].append(cell)
            elif view in _ROADS:
                # The road is the game's to draw, since it may be of any type.
                parts[_REAR].append(verges.verges_only(cell, _ROADS[view]))
            else:
                parts[_GROUND].append(cell)
        return {part: stacked(cells) for part, cells in parts.items()}

    def _placed(self, pieces: View) -> Iterator[tuple[Piece | None, Cell]]:
        """Each picture, anchored at the tile's corner, with the building that it is part of."""
        parent: Piece | None = None
        origin: tuple[float, float] | None = (0, 0)  # of the pieces that are laid on it
        for piece in filter(None, pieces):
            cell = self._picture(piece)
            if piece.z is not None:
                parent, origin = piece, None
                if cell is not BLANK:
                    cell = _moved(cell, 2 * (piece.y - piece.x), piece.x + piece.y - piece.z)
                    origin = 1 - cell.anchor[0] / cell.zoom, -cell.anchor[1] / cell.zoom
                    yield parent, cell
            elif origin and cell is not BLANK:
                yield parent, _moved(cell, origin[0] + piece.x, origin[1] + piece.y)

    def _picture(self, piece: Piece) -> Cell:
        """OpenTTD's own pictures are not here, unless the file has replaced them."""
        originals, table = self._pack.originals, piece.table
        sprite = piece.sprite
        record = originals.replaced.get(sprite) if isinstance(sprite, int) else sprite
        if record is None:
            return BLANK
        if isinstance(table, int):
            colours = originals.colours(table or ONE_COLOUR_TABLES[0])
        else:
            colours = originals.colours_of(table, True) or originals.colours(shows_owner=False)
        cell = read_picture(self._pack.file, record, colours)
        return _as_glass(cell) if piece.is_glass and cell is not BLANK else cell


def _nearness(building: Piece | None) -> float:
    return building.x + building.y + (building.z or 0) if building else -float("inf")


def _hides_vehicles(building: Piece, view: int) -> bool:
    across = {ALONG_X: building.y, ALONG_Y: building.x}.get(view, max(building.x, building.y))
    return across >= _MIDDLE or (building.z or 0) >= _ABOVE_VEHICLES


def _moved(cell: Cell, right: float, down: float) -> Cell:
    x, y = cell.anchor
    return cell._replace(anchor=(x - round(right * cell.zoom), y - round(down * cell.zoom)))


def _as_glass(cell: Cell) -> Cell:
    """Glass only darkens what is behind it."""
    image = Image.new("RGBA", cell.image.size)
    image.putalpha(cell.image.getchannel("A").point(lambda alpha: alpha * _GLASS_OPACITY))
    return cell._replace(image=image, mask=None)
