"""The PNG sheets of a manifest: checked when loaded, and decoded when first drawn."""

from ttdlike.errors import GameError
from ttdlike.language import tr
from ttdlike.packs.graphics.chains import follow
from ttdlike.packs.graphics.headings import FRAMES, picture_for
from ttdlike.packs.graphics.sheets import Cell, Offer, Sheet
from ttdlike.packs.graphics.tilting import tilted
from ttdlike.packs.graphics.variables import TileFacts, tile_variables
from ttdlike.packs.native.conditions import TODAY, Condition, as_chain, label_ids
from ttdlike.packs.native.manifest import SheetEntry
from ttdlike.packs.native.pack_files import PackFiles
from ttdlike.packs.native.png import Png, without_blue
from ttdlike.packs.reading.problems import Mistake, Problems


def sheet_offer(files: PackFiles, entry: SheetEntry, problems: Problems) -> Offer | None:
    """The offer for one manifest entry; None if its picture or mask file has a problem."""
    names, found = [entry.file, *filter(None, [entry.mask])], []
    for name in names:
        with problems.at(
            tr("{location}: group {group}", location=files.location(name), group=entry.group)
        ):
            png = files.png(name)
            _check_room(png, entry)
            found.append(png)
    if len(found) < len(names):
        return None
    sheet, ids = PngSheet(files.location(entry.file), entry, *found), label_ids(entry.conditions)
    in_zones = as_chain(Condition(zones=entry.zones), ids, sheet)
    chains = [as_chain(condition, ids, in_zones) for condition in entry.conditions]

    def choose(facts: TileFacts) -> Sheet | None:
        variables = tile_variables(facts.as_known_to(ids), ids) | {TODAY: facts.today}
        return sheet if any(follow(chain, variables) for chain in chains) else None

    return Offer(entry.group, entry.offered_as, choose, (sheet,), entry.adds)


def _check_room(png: Png, entry: SheetEntry) -> None:
    columns, rows = _grid(png.size, entry)
    if (room := columns * rows) < entry.count:
        raise Mistake(
            tr(
                "sprite {room} is missing: {width}x{height} pixels have room for {room} "
                "cells of {cell_width}x{cell_height}, not {wanted}",
                room=room,
                width=png.size[0],
                height=png.size[1],
                cell_width=entry.cell[0],
                cell_height=entry.cell[1],
                wanted=entry.count,
            )
        )


def _grid(size: tuple[int, int], entry: SheetEntry) -> tuple[int, int]:
    columns, rows = (size[axis] // (entry.cell[axis] + entry.gap[axis]) for axis in (0, 1))
    return columns, rows


class PngSheet(Sheet):
    def __init__(self, location: str, entry: SheetEntry, png: Png, mask: Png | None = None) -> None:
        super().__init__(entry.group, FRAMES if entry.group == "vehicle" else entry.count)
        self.location, self.entry, self._png, self._mask_png = location, entry, png, mask
        self.pngs = [png, *filter(None, [mask])]

    def cell(self, index: int) -> Cell:
        if self.group != "vehicle":
            return self.sprite(index)
        cell = self.sprite(picture_for(index, self.entry.count))
        return cell if self.entry.count == FRAMES else tilted(cell, index)

    def sprite(self, number: int) -> Cell:
        """The picture at a position in the file."""
        try:
            image = self._png.cut(self._box(self._png, number))
            mask = png.cut_mask(self._box(png, number)) if (png := self._mask_png) else None
        except Mistake as mistake:
            raise GameError(f"{self.location}: {mistake}") from mistake
        # A texture has no background, and water may well be blue.
        image = image if self.group == "ground" else without_blue(image)
        return Cell(image, mask, self.entry.anchor, self.entry.zoom)

    def _box(self, png: Png, number: int) -> tuple[int, int, int, int]:
        (width, height), (left, top) = self.entry.cell, self.entry.gap
        row, column = divmod(number, _grid(png.size, self.entry)[0])
        left, top = left + column * (left + width), top + row * (top + height)
        return left, top, left + width, top + height
