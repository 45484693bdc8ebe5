"""The standard stop, as a file repaints it by replacing OpenTTD's own pictures."""

from collections.abc import Iterator

from ttdlike.content.shelters import STANDARD_SHELTER
from ttdlike.packs.graphics.sheets import Offer
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.sprites.layouts import Piece
from ttdlike.packs.grf.sprites.originals import typed
from ttdlike.packs.grf.stops.sheets import StopSheet, View

# For buses and for lorries: the first sprite of the drive-in stops, and where the three buildings
# of each view stand. The sprites are four grounds, and then four of each building.
_DRIVE_IN = (
    (2692, (((2, 0), (13, 0), (0, 13)), ((0, 3), (0, 0), (13, 3)),
            ((3, 15), (0, 0), (3, 0)), ((15, 2), (0, 13), (0, 0)))),
    (2708, (((0, 15), (13, 0), (2, 0)), ((15, 3), (0, 0), (0, 3)),
            ((3, 0), (0, 0), (3, 15)), ((0, 0), (0, 13), (15, 2)))),
)  # fmt: skip
# Action 5 has four roadside shelters for each. These are the two along x, and the two along y.
_ROADSIDE_TYPE = 0x11
_ROADSIDE = ({2: (0, 0), 3: (0, 13)}, {0: (13, 0), 1: (0, 0)})


def replaced_stops(pack: Pack) -> Iterator[Offer]:
    views = [
        view if pack.originals.take(piece.sprite for piece in view if piece) else ()
        for view in _stock_views()
    ]
    if any(views):
        yield Offer.always(StopSheet(pack, views), STANDARD_SHELTER.key)


def _stock_views() -> Iterator[View]:
    for sort, (first, bays) in enumerate(_DRIVE_IN):
        for ground, places in enumerate(bays, first):
            buildings = (Piece(ground + 4 * n, *place) for n, place in enumerate(places, 1))
            yield Piece(ground, z=None), *buildings
        for shelters in _ROADSIDE:
            yield tuple(
                Piece(typed(_ROADSIDE_TYPE, 4 * sort + number), *place)
                for number, place in shelters.items()
            )
