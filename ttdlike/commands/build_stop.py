from collections.abc import Iterator
from itertools import count

from ttdlike.commands import road_rules
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content import prices
from ttdlike.geometry.edges import STRAIGHTS, Tile
from ttdlike.world.clock import today
from ttdlike.world.lookup import nearest_town
from ttdlike.world.table import pack_text
from ttdlike.world.tiles import Cover, Premises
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


class BuildStop(Command, frozen=True, tag="build_stop"):
    """A roadside stop, which serves both kerbs."""

    at: Tile
    goods: bool = False  # a lorry bay

    def draft(self, plan: Plan) -> None:
        world, state = plan.world, plan.state(self.at)
        if state.cover == Cover.STOP:
            raise Refusal("There is a stop here already.", self.at)
        if state.road.pieces not in STRAIGHTS:
            raise Refusal("A stop goes on straight road.", self.at)
        if state.cover != Cover.GRASS:
            place = "level crossing" if state.cover == Cover.RAIL else state.cover.name.lower()
            raise Refusal(f"A stop cannot be on a {place}.", self.at)
        plan.change(
            self.at, cover=Cover.STOP, detail=Premises(self.goods, today(world).year).pack()
        )
        road_rules.finish(plan)
        create_stop(plan, self.at, self.goods)
        plan.cost += prices.STOP


def create_stop(plan: Plan, tile: Tile, for_goods: bool) -> None:
    world = plan.world
    names = (name + " Goods" * for_goods for name in _names_for(world, tile))
    in_use = world.cached(_names_in_use)
    name = next(name for name in names if name.encode() not in in_use)
    plan.create(
        world.stops,
        name=pack_text(name),
        x=tile[0],
        y=tile[1],
        owner=plan.company,
        for_goods=for_goods,
        collected_until=world.second,
    )


def _names_in_use(world: World) -> set[bytes]:
    names = world.stops.name[world.stops.owner != 0]
    return set(names.view(f"S{names.shape[1]}").ravel().tolist())


def _names_for(world: World, tile: Tile) -> Iterator[str]:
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
