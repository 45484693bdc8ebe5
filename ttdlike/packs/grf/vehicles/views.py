"""A vehicle as it is seen on the road: its sections, their sheets, and where its poles stand."""

import math
from collections.abc import Sequence
from functools import partial

from ttdlike.content.models import LONGEST_MM, LONGEST_SECTION_MM, MOST_SECTIONS, SHORTEST_MM, Poles
from ttdlike.errors import GameError
from ttdlike.packs.graphics.headings import VIEWS
from ttdlike.packs.graphics.sheets import Cell
from ttdlike.packs.grf.bodies.outlines import Outlines
from ttdlike.packs.grf.bodies.painted_poles import Retoucher
from ttdlike.packs.grf.bodies.sections import SectionSheet
from ttdlike.packs.grf.vehicles.cargo import PASSENGERS
from ttdlike.packs.grf.vehicles.consist import Consist
from ttdlike.packs.grf.vehicles.figures import eighths
from ttdlike.packs.grf.vehicles.layers import has_pictures, is_invisible, painted

_EIGHTH_MM = 1_250
# A vehicle is shortened by up to this much to fit the streets, before it loses any section.
_MOST_SQUEEZE = 1.5
_LARGEST_VIEW = 256  # pixels; a larger one is shrunk before any work is done on it
# Roofs are measured while a file loads. This is enough for about 400 trolleybuses.
_MOST_PIXELS_MEASURED, _LEAST_PIXELS_COUNTED = 20_000_000, 10_000
_POLE_MOUNT = 0.1  # metres from the roof to a pole's base
_LOWEST_POLE_BASE = 2.0  # from which a pole still reaches the wire on a bend


def sections_of(consist: Consist, has_poles: bool) -> list[SectionSheet]:
    sections: list[SectionSheet] = []
    for part_number, length_mm in (parts := _fitted_parts(consist)):
        as_painted = partial(_view, consist, part_number)
        # Painted poles would be measured as roof, so they are taken out even if they will be shown.
        outlines = Outlines(Retoucher(as_painted).view if has_poles else as_painted)
        shown = outlines.view if consist.pack.source.draw_poles else as_painted
        front, tows = sections[0] if sections else None, part_number != parts[-1][0]
        sections.append(SectionSheet(outlines, shown, length_mm, front, tows))
    return sections


def poles_on(consist: Consist, sections: Sequence[SectionSheet]) -> Poles:
    """Poles on the roof of a bus's last section, or of a lorry's cab."""
    if not has_pictures(consist) or consist.pack.pixels_unpacked > _MOST_PIXELS_MEASURED:
        return Poles()
    carrier = sections[-1 if consist.cargo == PASSENGERS else 0]
    try:
        height = max(carrier.size.height + _POLE_MOUNT, _LOWEST_POLE_BASE)
        behind = carrier.roof_place(Poles().base_behind_middle)
    except GameError:  # A corrupt picture is reported when it is drawn.
        return Poles()
    return Poles(
        base_height=round(height, 2),
        base_behind_middle=round(behind, 2),
        section=int(carrier is not sections[-1]),
    )


def _view(consist: Consist, part_number: int, view: int) -> Cell:
    turned = VIEWS // 2 * consist.parts[part_number].reversed
    cell = painted(consist, part_number, (view + turned) % VIEWS)
    consist.pack.pixels_unpacked += max(math.prod(cell.image.size), _LEAST_PIXELS_COUNTED)
    # Its offsets suit how OpenTTD couples short parts, so only what is painted matters.
    box = left, top, right, bottom = cell.image.getbbox() or (0, 0, 1, 1)
    shrink = math.ceil(max(right - left, bottom - top) / _LARGEST_VIEW)
    mask = cell.mask and cell.mask.reduce(shrink, box)
    return Cell(cell.image.reduce(shrink, box), mask, (0, 0), cell.zoom)


def _fitted_parts(consist: Consist) -> list[tuple[int, int]]:
    """The (part, mm) of each section. Middle parts are dropped until the rest are short enough."""
    part_numbers = range(len(consist.parts))
    shown = [
        part_number for part_number in part_numbers if not is_invisible(consist, part_number)
    ] or [0]
    lengths = dict.fromkeys(shown, 0)
    for part_number in part_numbers:
        if part_number not in lengths and not consist.properties(part_number):
            continue  # The pack has no such vehicle.
        # An invisible part is there to make room for a long picture next to it.
        lengths[min(shown, key=lambda other: abs(other - part_number))] += (
            eighths(consist, part_number) * _EIGHTH_MM
        )
    lengths = {at: min(length, LONGEST_SECTION_MM) for at, length in lengths.items()}
    while len(lengths) > 2 and (
        len(lengths) > MOST_SECTIONS or sum(lengths.values()) > LONGEST_MM * _MOST_SQUEEZE
    ):
        del lengths[list(lengths)[len(lengths) // 2]]
    total = max(sum(lengths.values()), LONGEST_MM)
    fitted = {at: max(SHORTEST_MM, length * LONGEST_MM // total) for at, length in lengths.items()}
    # If a very short section was rounded up, take the difference from the longest.
    fitted[max(fitted, key=fitted.__getitem__)] -= max(0, sum(fitted.values()) - LONGEST_MM)
    return list(fitted.items())
