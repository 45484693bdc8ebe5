"""Roads, track and depots, as a file repaints them by replacing OpenTTD's own pictures."""

from collections.abc import Iterator, Sequence
from functools import partial

from ttdlike.packs.graphics.sheets import Cell, Offer, Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.roads.declarations import Claim
from ttdlike.packs.grf.roads.set_sheets import SetSheet
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD
from ttdlike.packs.grf.sprites.groups import PictureSet
from ttdlike.packs.grf.sprites.orders import OPENTTD_GROUP_TYPES, UNDERLAY
from ttdlike.packs.grf.sprites.originals import typed
from ttdlike.packs.grf.sprites.verges import NE, NW, SE, SW, road_only

_TOWN_ROAD, _COUNTRY_ROAD, _DEPOT = range(1313, 1332), range(1332, 1351), range(1408, 1414)
_ONE_WAY = [typed(0x09, number % 6) for number in range(18)]  # Only the flat ones are drawn.
_TRAMWAY = 0x0B
# For each group type, the numbers of its pictures among the tramway's. Dead ends take straights.
_OF_THE_TRAMWAY: dict[int, Sequence[int]] = {
    0x01: range(4, 23),
    0x02: range(27, 46),
    0x04: (56, 57, 58, 59, 60, 62, 61, 64, 65, 66, 67, *range(72, 76), 57, 56, 57, 56,
           *range(80, 84), 97, 98, 103, 106, 104, 105),
    0x05: (84, 85, 86, 87, 88, 90, 89, 91, 92, 93, 94, *range(68, 72), 85, 84, 85, 84,
           *[84] * 4, 95, 96, 99, 102, 100, 101),
    0x06: range(107, 113),
    0x08: range(49, 55),
}  # fmt: skip
# The pieces of each picture in road order, and where it rises to.
_SHAPES = (
    *((pieces, 0) for pieces in (5, 10, 15, 13, 11, 7, 14, 3, 9, 12, 6)),
    (10, NE), (5, SE), (10, SW), (5, NW),
    *((piece, 0) for piece in (NE, SE, SW, NW)),
)  # fmt: skip


def claim_tramway(pack: Pack) -> None:
    """New pictures for OpenTTD's track bring that track into the game, since ours is a street."""
    if any(_tramway(numbers)[0] in pack.originals.replaced for numbers in _OF_THE_TRAMWAY.values()):
        pack.types.claims.setdefault(ELECTRIC_TRACK, Claim(Feature.TRAM_TYPES, 0))


def replaced_roads(pack: Pack, packs: Sequence[Pack]) -> Iterator[Offer]:
    """A type's own pictures, from any of the files, come before these."""
    for group_type, numbers in ((0x08, _DEPOT), (0x0B, _ONE_WAY)):
        if sheet := _sheet(pack, group_type, numbers):
            yield Offer(sheet.group, (), partial(_by_zone, sheet, sheet), (sheet,))
    for group_type, ordinals in _OF_THE_TRAMWAY.items():
        sheet = _sheet(pack, group_type, _tramway(ordinals))
        if sheet and not _has_own(packs, ELECTRIC_TRACK, group_type):
            yield Offer.always(sheet, ELECTRIC_TRACK)
    town, country = _sheet(pack, UNDERLAY, _TOWN_ROAD), _sheet(pack, UNDERLAY, _COUNTRY_ROAD)
    country = _WithoutGrass(country) if country else None
    claims = (claim for each in packs for claim in each.types.claims.items())
    roads = {ROAD, *(label for label, claim in claims if claim.feature is Feature.ROAD_TYPES)}
    plain = tuple(sorted(label for label in roads if not _has_own(packs, label, UNDERLAY)))
    if plain and (sheets := [each for each in (town, country) if each]):
        yield Offer("road", plain, partial(_by_zone, town or country, country), sheets)


class _WithoutGrass(Sheet):
    """OpenTTD's country roads have its grass painted in, which would not match our land."""

    from_openttd = True

    def __init__(self, whole_tiles: Sheet) -> None:
        super().__init__(whole_tiles.group, len(whole_tiles))
        self._whole_tiles = whole_tiles

    def cell(self, index: int) -> Cell:
        return road_only(self._whole_tiles.cell(index), *_SHAPES[index])


def _tramway(ordinals: Sequence[int]) -> list[int]:
    return [typed(_TRAMWAY, ordinal) for ordinal in ordinals]


def _sheet(pack: Pack, group_type: int, numbers: Sequence[int]) -> Sheet | None:
    if not (records := pack.originals.take(numbers)):
        return None
    sheet = SetSheet(pack, PictureSet(records, records[0].start), *OPENTTD_GROUP_TYPES[group_type])
    sheet.from_openttd = True
    return sheet


def _has_own(packs: Sequence[Pack], label: str, group_type: int) -> bool:
    return any(
        links.get(group_type)
        for pack in packs
        for (_, owner), links in pack.types.pictures.items()
        if owner == label
    )


def _by_zone(town: Sheet | None, country: Sheet | None, facts: TileFacts) -> Sheet | None:
    return town if facts.zone else country
