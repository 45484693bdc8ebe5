"""Where a contract applies, as tiles and in words."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.world.world import World

# By eighths of a turn. North is up the screen, where both x and y fall.
_QUARTERS = {
    (-1, -1): "north", (-1, 0): "north-east", (-1, 1): "east", (0, 1): "south-east",
    (1, 1): "south", (1, 0): "south-west", (1, -1): "west", (0, -1): "north-west",
}  # fmt: skip
_CENTRE_TILES = 5


def are_within(world: World, places: Ints, middle: int, radius: int) -> Bools:
    """Whether places lie in the square round another."""
    (x, y), (middle_x, middle_y) = np.divmod(places, world.size), world.tile_at(middle)
    within: Bools = np.maximum(abs(x - middle_x), abs(y - middle_y)) <= radius
    return within


def text_of(world: World, contract: int) -> str:
    contracts = world.contracts
    town = contracts.town.item(contract)
    return contracts.brief(contract).text.format(
        found=contracts.found.item(contract),
        amount=contracts.amount.item(contract),
        town=world.towns.title(town),
        where=_where(world, town, contracts.place.item(contract)),
    )


def _where(world: World, town: int, place: int) -> str:
    (x, y), (town_x, town_y) = world.tile_at(place), world.towns.tile(town)
    steps = x - town_x, y - town_y
    if (furthest := max(map(abs, steps))) <= _CENTRE_TILES:
        return f"in the centre of {world.towns.title(town)}"
    across, down = (round(step / furthest) for step in steps)
    return f"in the {_QUARTERS[across, down]} of {world.towns.title(town)}"
