"""Carries a pack's art for ordinary roads over to the bundled types that are ordinary roads too."""

from collections.abc import Iterable, Iterator

from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.packs.graphics.sheets import Offer

_TARMAC, _ASPHALT = "ROAD", "ASPH"
_SURFACES = ("road", "overlay", "bridge", "tunnel", "forecourt", "one_way")


def carried_over(offers: Iterable[Offer]) -> Iterator[Offer]:
    """Offers to put before the packs' own, so that any art that they have for those types wins."""
    # Art that is named for tarmac beats art for roads in general, as it does on tarmac.
    for offer in sorted(offers, key=lambda offer: bool(offer.names)):
        # The dropdown's pictures must still tell the types apart.
        is_for_tarmac = _TARMAC in offer.names and offer.group != "menu"
        if not is_for_tarmac and (offer.names or offer.group != "road"):
            continue
        # OpenTTD's packs know nothing of our wired tarmac, so cannot have meant to leave it out.
        is_foreign = any(sheet.from_openttd for sheet in offer.sheets)
        names = _ASPHALT, *[WIRED_ROAD] * (is_foreign and offer.group in _SURFACES)
        if missing := tuple(name for name in names if name not in offer.names):
            yield offer._replace(names=missing)
