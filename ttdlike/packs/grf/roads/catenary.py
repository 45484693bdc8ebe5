"""Tells trolley wires from scenery. Packs use the catenary flag for both."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from msgspec.structs import replace

from ttdlike.content.road_types import WIRED_ROAD, RoadFlag, RoadType
from ttdlike.errors import GameError
from ttdlike.geometry.projection import DOWN, UP
from ttdlike.geometry.scale import KERB, TILE
from ttdlike.packs.graphics.sheets import Offer
from ttdlike.packs.graphics.variables import NO_TILE
from ttdlike.packs.grf.roads.power import is_for_trolleybuses
from ttdlike.packs.grf.roads.stock import ROAD

# OpenTTD's wires are painted ten pixels up.
_PAINTED_WIRE_MM = 5_000
_SHORTEST_WIRE = 26  # pixels across, of the 32 that a tile is long
_WIRE_HEIGHTS = 4.0, 7.0  # metres


def with_catenary_judged(
    types: Mapping[str, RoadType], offers: Iterable[Offer], served: Collection[str]
) -> dict[str, RoadType]:
    """Mark the types whose catenary is scenery, and those whose wires are painted.

    `served` has the labels for which some pack makes a passenger vehicle.
    """
    overhead = [offer for offer in offers if offer.group in ("hangers", "masts")]
    pictured = {offer.names[0] for offer in overhead}
    painted = {offer.names[0] for offer in overhead if _paints_wires(offer)}
    judged = dict(types)
    for label, road in types.items():
        if not road.from_openttd or not road.has(RoadFlag.CATENARY):
            continue
        is_live = (
            _stands_for_ours(types, road)
            # With no catenary pictures of its own, a type gets OpenTTD's, which are wires.
            or (label not in pictured and label != ROAD)
            or (is_for_trolleybuses(road) and (label in served or _joins_the_streets(types, road)))
        )
        judged[label] = replace(
            road,
            scenery=not is_live and not road.is_track,
            painted_wire_mm=_PAINTED_WIRE_MM * (label in painted),
        )
    return judged


def _stands_for_ours(types: Mapping[str, RoadType], road: RoadType) -> bool:
    wired = types.get(WIRED_ROAD)
    named = wired is not None and road.label in wired.powered
    return named or WIRED_ROAD in (road.label, *road.alternate_labels)


def _joins_the_streets(types: Mapping[str, RoadType], road: RoadType) -> bool:
    """Whether it shares any traffic with ordinary roads, as a pipeline or a power line does not."""
    return bool({ROAD, WIRED_ROAD} & {*road.powered}) or (
        ROAD in types and road.label in types[ROAD].powered
    )


def _paints_wires(offer: Offer) -> bool:
    """Whether the front of OpenTTD catenary has a line all along a straight, above its lanes."""
    if offer.group != "hangers" or not (sheet := offer.choose(NO_TILE)) or not sheet.from_openttd:
        return False
    try:
        image, left, top = sheet.picture(0, 1)
    except GameError:  # A corrupt picture is reported when it is drawn.
        return False
    rows, columns = np.nonzero(np.asarray(image.getchannel("A")))
    # This is the same all along any line that follows the road.
    below = rows + top - (columns + left) / 2
    lowest, highest = _WIRE_HEIGHTS
    overhead = below >= (TILE / 2 - KERB) * 2 * DOWN - highest * UP
    overhead &= below <= (TILE / 2 + KERB) * 2 * DOWN - lowest * UP
    return len(np.unique(columns[overhead])) >= _SHORTEST_WIRE
