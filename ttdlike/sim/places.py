"""Chooses buildings for citizens, with a chance that grows with their attractiveness."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.buildings import BUILDINGS, Purpose
from ttdlike.content.travel import POPULATION_SHARE, Age
from ttdlike.world.chance import roll, weighted
from ttdlike.world.clock import DAYTIME
from ttdlike.world.tables import Activity
from ttdlike.world.tiles import Cover, building_kind
from ttdlike.world.world import World

_WEIGHTS = {
    purpose: np.array([building.attractiveness.get(purpose, 0) for building in BUILDINGS])
    for purpose in Purpose
}


class Places:
    def __init__(self, world: World) -> None:
        self._world = world
        self._buildings: dict[int, tuple[Ints, Ints]] = {}

    def in_town(self, town: int, purpose: Purpose) -> tuple[Ints, Ints]:
        """A town's buildings, and their weights for a purpose."""
        if town not in self._buildings:
            tiles, towns = self._world.tiles, self._world.towns
            radius = towns.radius.item(town)
            x, y = towns.tile(town)
            left, top = max(0, x - radius), max(0, y - radius)
            area = np.s_[left : x + radius + 1, top : y + radius + 1]
            xs, ys = np.nonzero(tiles.cover[area] == Cover.BUILDING.value)
            kinds = building_kind(tiles.detail[area][xs, ys])
            self._buildings[town] = (xs + left) * tiles.size + ys + top, kinds
        places, kinds = self._buildings[town]
        return places, _WEIGHTS[purpose][kinds]

    def choose(self, ids: Ints, purpose: Purpose) -> Ints:
        """A building in each citizen's town; their home if the town has none for the purpose."""
        world = self._world
        chosen: Ints = world.citizens.home[ids]
        towns = world.citizens.town[ids]
        for town in np.unique(towns).tolist():
            places, weights = self.in_town(town, purpose)
            if weights.any():
                local = towns == town
                keys = world.setup.seed, world.second, ids[local]
                chosen[local] = places[weighted(weights, purpose.name, *keys)]
        return chosen


def find_work(world: World, ids: Ints) -> None:
    """Give the young a school and the grown a workplace. Seniors stay at home."""
    citizens, places = world.citizens, world.cached(Places)
    age = citizens.age[ids]
    citizens.work[ids] = citizens.home[ids]
    pupils, workers = ids[age <= Age.TEEN], ids[(age == Age.YOUNG) | (age == Age.ADULT)]
    citizens.work[pupils] = places.choose(pupils, Purpose.SCHOOL)
    citizens.work[workers] = places.choose(workers, Purpose.WORK)


def move_in(world: World, town: int, homes: Ints) -> None:
    """Add a citizen for each of these homes. They first set out within the next rush's time."""
    citizens, seed = world.citizens, world.setup.seed
    first = citizens.append(len(homes), town=town, home=homes, place=homes, goal=homes)
    ids = np.arange(first, len(citizens))
    ages = weighted(np.array(list(POPULATION_SHARE.values())), "age", seed, ids)
    due = world.second + roll(DAYTIME, "departure", seed, world.second, ids)
    citizens.set(
        ids, age=np.array(list(POPULATION_SHARE))[ages], activity=Activity.INDOORS, due=due
    )
    find_work(world, ids)


def rehouse(world: World, razed: list[int]) -> None:
    """Move those who lived or worked at these places."""
    citizens = world.citizens
    present = citizens.town != 0
    homeless = np.flatnonzero(present & np.isin(citizens.home, razed))
    citizens.home[homeless] = world.cached(Places).choose(homeless, Purpose.HOME)
    find_work(world, np.flatnonzero(present & np.isin(citizens.work, razed)))
