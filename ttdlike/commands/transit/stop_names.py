"""Names for stops: the quarter of the nearest town, then a street, then a number.

In a real place, a stop takes the name of its own street.
"""

from collections.abc import Iterator
from itertools import count

from ttdlike.geometry.edges import Tile
from ttdlike.world.lookup import nearest_town, street_name
from ttdlike.world.state.table import TEXT_BYTES
from ttdlike.world.world import World

_CENTRAL_TILES = 4
_LANDMARKS = (
    "Market", "Mill", "Church", "Park", "School", "Orchard", "Foundry", "Linden", "Well", "Garden",
    "Tanners", "Castle", "Brewery", "Elm", "Weavers", "Meadow", "Kiln", "Abbey", "Chapel",
    "Coopers", "Granary", "Poplar", "Quarry",
)  # fmt: skip
_WAYS = ("Street", "Lane", "Road", "Avenue", "Row", "Way", "Gate", "Square", "Walk", "Corner")
# The two lists' lengths share no factor, so this is every pair.
_STREETS = [
    f"{_LANDMARKS[n % len(_LANDMARKS)]} {_WAYS[n % len(_WAYS)]}"
    for n in range(len(_LANDMARKS) * len(_WAYS))
]


def unused_name(world: World, tile: Tile, for_goods: bool) -> str:
    names = (name + " Goods" * for_goods for name in _names_for(world, tile))
    in_use = world.cached(_names_in_use)
    return next(name for name in names if name.encode() not in in_use)


def _names_in_use(world: World) -> set[bytes]:
    names = world.stops.name[world.stops.owner != 0]
    return set(names.view(f"S{names.shape[1]}").ravel().tolist())


def _names_for(world: World, tile: Tile) -> Iterator[str]:
    if street := street_name(world, tile):
        # Room is left for the number, which would otherwise be cut off.
        street = street.encode()[: TEXT_BYTES - len(" 1000 Goods")].decode(errors="ignore")
        yield street
        yield from (f"{street} {number}" for number in count(2))
    if town := nearest_town(world, tile):
        x, y = world.towns.tile(town)
        south, east = (tile[0] - x) + (tile[1] - y), (tile[1] - y) - (tile[0] - x)
        if max(abs(south), abs(east)) <= _CENTRAL_TILES:
            quarter = "Centre"
        elif abs(south) > abs(east):
            quarter = "South" if south > 0 else "North"
        else:
            quarter = "East" if east > 0 else "West"
        yield f"{world.towns.title(town)} {quarter}"
        yield from _STREETS
    yield from (f"Stop {number}" for number in count(len(world.stops)))
