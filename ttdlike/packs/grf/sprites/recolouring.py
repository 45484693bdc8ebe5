"""Recolour tables, which give each palette index of a picture another colour."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttdlike.packs.grf.sprites.palettes import COMPANY_COLOURS, DOS, SECOND_COMPANY_COLOURS

# The sprite numbers of OpenTTD's tables: one for each company colour, and one for each pair. A file
# has to ask where the second kind begin, so any free numbers will do.
ONE_COLOUR_TABLES, TWO_COLOUR_TABLES = range(775, 791), range(5000, 5256)

# The DOS indices of each company colour, from dark to light. The first is the one in pictures.
_RAMPS = (
    COMPANY_COLOURS, range(96, 104), range(42, 50), range(62, 70),
    (*range(179, 184), 164, 165, 166), range(154, 162), (*range(82, 86), *range(206, 210)),
    range(88, 96), range(146, 154), range(114, 122), range(128, 136), range(136, 144),
    (64, *range(192, 198), 39), range(32, 40), range(4, 12), range(8, 16),
)  # fmt: skip
# OpenTTD's tables for buildings repaint a run of browns: blue, brown, white, red, green, concrete
# and yellow.
_BROWNS = range(71, 80)
_BUILDING_RAMPS = {
    795: range(144, 153), 796: (*range(105, 112), 37, 38), 797: (3, 5, 7, 8, *range(10, 15)),
    798: (*range(178, 182), *range(162, 167)), 799: (96, *range(96, 104)),
    800: (*range(16, 24), 14), 801: range(61, 70),
}  # fmt: skip
_OWNERS_GREYS = np.linspace(80, 255, len(COMPANY_COLOURS))


class Colours(NamedTuple):
    """What each of the 256 indices looks like."""

    rgb: NDArray[np.uint16]
    is_shown: NDArray[np.bool_]
    is_owners: NDArray[np.bool_]  # these are greys, which take the company or line colour


def stock_colours(palette: bytes, table: int, shows_owner: bool) -> Colours:
    """Through one of OpenTTD's own tables. Any other number changes nothing."""
    rgb, is_owners = _rgb(palette), np.zeros(256, bool)
    ramps = []
    if table in ONE_COLOUR_TABLES:
        ramps = [(COMPANY_COLOURS, ONE_COLOUR_TABLES.index(table))]
    elif table in TWO_COLOUR_TABLES:
        second, first = divmod(TWO_COLOUR_TABLES.index(table), len(_RAMPS))
        ramps = [(COMPANY_COLOURS, first), (SECOND_COMPANY_COLOURS, second)]
    elif table in _BUILDING_RAMPS:
        rgb[_BROWNS] = _rgb(DOS)[list(_BUILDING_RAMPS[table])]
    for indices, colour in ramps:
        # Packs are told that the owner has the first colour.
        is_owners[indices] = owners = shows_owner and colour == 0
        rgb[indices] = _OWNERS_GREYS[:, None] if owners else _rgb(DOS)[list(_RAMPS[colour])]
    return Colours(rgb, np.arange(256) > 0, is_owners)


def own_colours(palette: bytes, table: bytes, shows_owner: bool) -> Colours:
    """Through a pack's table, which has the new index for each old one."""
    plain = stock_colours(palette, ONE_COLOUR_TABLES[0], shows_owner)
    indices = np.frombuffer(table, np.uint8) * plain.is_shown
    return Colours(plain.rgb[indices], plain.is_shown[indices], plain.is_owners[indices])


def _rgb(palette: bytes) -> NDArray[np.uint16]:
    return np.frombuffer(palette, np.uint8).reshape(-1, 3).astype(np.uint16)
