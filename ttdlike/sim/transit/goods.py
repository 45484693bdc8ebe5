"""Lorries take goods from bays near works to bays near shops."""

import math
from collections import Counter

import numpy as np

from ttdlike.content import prices
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.sim.transit import duty, fleet
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.tiles import Cover, building_kind
from ttdlike.world.world import World

CRATES_PER_HOUR = 360  # from each works, in simulated time
_MOST_AT_A_BAY = 200


class Bays:
    """What each lorry bay gives and takes. Bays near one works share its output."""

    def __init__(self, world: World) -> None:
        bays = np.flatnonzero(world.stops.for_goods & (world.stops.owner != 0)).tolist()
        works = {bay: buildings_near(world, world.stops.tile(bay), "works") for bay in bays}
        sharers = Counter(tile for tiles in works.values() for tile in tiles)
        self.hourly = {bay: sum(CRATES_PER_HOUR // sharers[t] for t in works[bay]) for bay in bays}
        self.shops = {bay for bay in bays if buildings_near(world, world.stops.tile(bay), "shop")}


def buildings_near(world: World, tile: Tile, kind: str) -> list[Tile]:
    reach = world.setup.scale.sure_walk
    left, top = (max(0, at - reach) for at in tile)
    area = np.s_[left : tile[0] + reach + 1, top : tile[1] + reach + 1]
    built = world.tiles.cover[area] == Cover.BUILDING.value
    found = np.argwhere(built & (building_kind(world.tiles.detail[area]) == BUILDING_INDEX[kind]))
    sites = ((left + x, top + y) for x, y in found.tolist())
    return [site for site in sites if tiles_apart(site, tile) <= reach]


def crates_waiting(world: World, bay: int) -> int:
    seconds = max(0, world.second - world.stops.collected_until.item(bay))
    return int(min(seconds * world.cached(Bays).hourly.get(bay, 0) // 3600, _MOST_AT_A_BAY))


def exchange(world: World, vehicle: int, bay: int) -> int:
    """Unload and load at a bay, and return the number of crates moved."""
    vehicles, stops, bays = world.vehicles, world.stops, world.cached(Bays)
    crates, origin = vehicles.crates.item(vehicle), vehicles.loaded_at.item(vehicle)
    delivered = crates if bay in bays.shops and origin != bay else 0
    if delivered:
        line = vehicles.line.item(vehicle)
        pay = delivered * tiles_apart(stops.tile(origin), stops.tile(bay)) * prices.CRATE_PER_TILE
        fleet.earn(world, vehicle, Heading.GOODS, pay, stops.tile(bay))
        world.lines.crates[line] += delivered
        vehicles.crates[vehicle] = 0

    # A load comes from one bay, so that its distance is known.
    waiting = (
        crates_waiting(world, bay) if crates == delivered and duty.is_on_duty(world, vehicle) else 0
    )
    taken = min(waiting, world.models[vehicles.model.item(vehicle)].capacity)
    if taken:
        vehicles.set(vehicle, crates=taken, loaded_at=bay)
        # What did not fit at the bay was never made.
        full_since = world.second - _MOST_AT_A_BAY * 3600 // bays.hourly[bay]
        making_time = math.ceil(taken * 3600 / bays.hourly[bay])
        stops.collected_until[bay] = max(stops.collected_until.item(bay), full_since) + making_time
    return int(delivered + taken)
