"""The pictures that a file gives its road and tram types."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ttdlike.language import english
from ttdlike.packs.graphics.chains import Link, leaves
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.roads.set_sheets import SetSheet
from ttdlike.packs.grf.roads.variables import chosen_on
from ttdlike.packs.grf.sprites import orders
from ttdlike.packs.grf.sprites.groups import PictureSet

_CATENARY = (orders.CATENARY_FRONT, orders.CATENARY_BACK)


def road_offers(pack: Pack) -> Iterator[Offer]:
    for (feature, label), links in pack.types.pictures.items():
        groups = _sortd_groups if feature is Feature.SORTD else _openttd_groups
        for group, link, make in groups(pack, links):
            sheets: dict[Link, Sheet] = {
                leaf: make(leaf) for leaf in leaves(link) if isinstance(leaf, PictureSet)
            }
            yield Offer(
                group,
                (label,),
                partial(_choose, pack, feature, label, link, sheets),
                sheets.values(),
            )


_Groups = Iterator[tuple[str, Link, Callable[[PictureSet], Sheet]]]


def _sortd_groups(pack: Pack, links: Mapping[int, Link]) -> _Groups:
    def make(kind: orders.GroupType, pictures: PictureSet) -> Sheet:
        if (size := len(pictures.records)) not in kind.orders:
            sizes = " or ".join(map(str, kind.orders))
            cause = english(f"a {kind.group} set needs {sizes} pictures, not {size}")
            raise pack.file.error(cause, pictures.offset)
        return SetSheet(pack, pictures, kind.group, kind.orders[size])

    for number, link in links.items():
        yield orders.GROUP_TYPES[number].group, link, partial(make, orders.GROUP_TYPES[number])


def _openttd_groups(pack: Pack, links: Mapping[int, Link]) -> _Groups:
    def make(group: str, order: orders.Order, pictures: PictureSet) -> Sheet:
        sheet = SetSheet(pack, pictures, group, order)
        sheet.from_openttd = True
        return sheet

    for number, (group, order) in orders.OPENTTD_GROUP_TYPES.items():
        link = links.get(number)
        if not link and number in orders.FROM_THE_UNDERLAY:
            link, order = links.get(orders.UNDERLAY), orders.FROM_THE_UNDERLAY[number]
        elif not link and number in _CATENARY:
            # The pack has only the front or the back of its catenary. The bundled art would not
            # match it, so the other half is left blank.
            link, order = next(filter(None, map(links.get, _CATENARY)), None), [None] * len(order)
        if link:
            yield group, link, partial(make, group, order)


def _choose(
    pack: Pack,
    feature: Feature,
    label: str,
    link: Link,
    sheets: Mapping[Link, Sheet],
    facts: TileFacts,
) -> Sheet | None:
    return sheets.get(chosen_on(facts, pack, feature, label, link))
