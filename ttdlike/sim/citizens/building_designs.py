"""Decides which buildings take the designs that packs add."""

from datetime import MAXYEAR

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.buildings import BUILDING_INDEX, BuildingDesign, Purpose
from ttdlike.sim.citizens.destinations import OCCUPATIONS, occupants
from ttdlike.world.building_years import years_built
from ttdlike.world.caches import Edit
from ttdlike.world.chance import roll
from ttdlike.world.lookup import building_types, type_numbers
from ttdlike.world.state.tiles import building_kind
from ttdlike.world.world import World


def choose_designs(world: World, places: list[int] | Ints) -> None:
    """Draw lots for the buildings that have just been built, or built again, at these places."""
    if world.building_designs:
        buildings = world.buildings
        rows = np.flatnonzero(np.isin(buildings.place, places) & (buildings.town != 0))
        _give(world, rows, _lots(world, buildings.place[rows]))


def take_up(world: World, designs: list[int]) -> None:
    """Give designs that are new to a game the plots that they would have won from the start."""
    if designs:
        rows = np.flatnonzero((world.buildings.town != 0) & (world.buildings.design == 0))
        drawn = _lots(world, world.buildings.place[rows])
        won = np.isin(drawn, designs)
        _give(world, rows[won], drawn[won])


def _lots(world: World, places: Ints) -> Ints:
    """A design for each plot, or 0. Shares that add up to over 100 are scaled down."""
    kind, year = building_kind(world.tiles.detail.ravel()[places]), years_built(world, places)
    zone = world.tiles.zone.ravel()[places]
    offered = [(n, each) for n, each in enumerate(world.building_designs, 1) if not each.withdrawn]

    def shares(each: BuildingDesign) -> Ints:
        fits = (
            (kind == BUILDING_INDEX[each.like]) & (each.zones[0] <= zone) & (zone <= each.zones[1])
        )
        found: Ints = each.share * (
            fits & (each.year <= year) & (year <= (each.last_year or MAXYEAR))
        )
        return found

    total = sum((shares(each) for _, each in offered), np.zeros(len(places), int))
    luck = roll(np.maximum(total, 100), "design", world.setup.seed, places, year).astype(int)
    drawn = np.zeros(len(places), int)
    for number, each in offered:
        luck -= shares(each)
        drawn[(luck < 0) & (drawn == 0)] = number
    return drawn


def _give(world: World, rows: Ints, designs: Ints) -> None:
    """A building that would have too little room for those who use it stays as it is."""
    types = type_numbers(world.tiles.detail.ravel()[world.buildings.place[rows]], designs)
    has_room: Bools = np.ones(len(rows), bool)
    for purpose in (Purpose.HOME, *OCCUPATIONS):
        room = np.array([each.room.get(purpose, 0) for each in world.cached(building_types)])
        has_room &= occupants(world, purpose)[rows] <= room[types]
    world.buildings.design[rows[has_room]] = designs[has_room]
    world.drop_caches(Edit.SCENERY)
