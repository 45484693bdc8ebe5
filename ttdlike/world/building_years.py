"""When each building was built.

One that was built during the game has the year in its tile. One that was there at the start has
none, and its year follows from its place: towns grew from the centre, a quarter at a time.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.world.chance import roll
from ttdlike.world.clock import today
from ttdlike.world.state.tiles import (
    LAST_BUILDING_DATE,
    building_date,
    building_detail,
    building_kind,
)
from ttdlike.world.world import World

_FOUNDED, _SHORTEST_HISTORY = 1870, 80
_QUARTER_TILES, _YEARS_TO_FILL_A_QUARTER = 5, 6
# By zone: the part of the town's history in which it was first built up, in percent.
_BUILT_UP = np.array([(60, 100), (66, 100), (42, 92), (15, 55), (0, 35)])
# By zone: the percentage of the first buildings that are never pulled down.
_LISTED_PERCENT = np.array([10, 10, 15, 45, 65])
_LANDMARKS = [BUILDING_INDEX[kind] for kind in ("hall", "park", "stadium")]
# Other buildings may go once they are this old, and in each later year one in so many does.
SHORTEST_LIFE, YEARS_TO_REBUILD = 35, 40


def new_detail(world: World, kind: int, facing: int) -> int:
    """The `detail` of a building that is built today."""
    date = min(1 + today(world).year - world.setup.year, LAST_BUILDING_DATE)
    return building_detail(kind, facing, date)


def years_built(world: World, places: Ints) -> Ints:
    start, dates = world.setup.year, building_date(world.tiles.detail.ravel()[places].astype(int))
    return np.where(dates, start + dates - 1, _years_before_the_game(world, places))


def are_listed(world: World, places: Ints) -> Bools:
    """Which buildings the town keeps for good."""
    detail, zone = world.tiles.detail.ravel()[places], world.tiles.zone.ravel()[places]
    chosen = roll(100, "listed", world.setup.seed, places) < _LISTED_PERCENT[zone]
    listed: Bools = chosen & (building_date(detail) == 0)
    return listed | np.isin(building_kind(detail), _LANDMARKS)


def _years_before_the_game(world: World, places: Ints) -> Ints:
    start, seed = world.setup.year, world.setup.seed
    founded = min(_FOUNDED, start - _SHORTEST_HISTORY)
    earliest, latest = _BUILT_UP[world.tiles.zone.ravel()[places]].T
    x, y = (each // _QUARTER_TILES for each in np.divmod(places, world.size))
    percent = earliest + roll(latest - earliest + 1, "quarter", seed, x, y)
    first = founded + (start - founded) * percent // 100
    first -= roll(_YEARS_TO_FILL_A_QUARTER, "built", seed, places)
    # Some plots have been built on again since, mostly after the war.
    again = np.maximum(first + SHORTEST_LIFE, founded + _SHORTEST_HISTORY)
    again += roll(2 * YEARS_TO_REBUILD, "built again", seed, places)
    years: Ints = np.where((again <= start) & ~are_listed(world, places), again, first).clip(1)
    return years
