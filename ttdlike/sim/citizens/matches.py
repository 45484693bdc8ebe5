"""Match days. A town with a stadium has one match a day, and its fans all go and leave together."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.content.travel import Age
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.sim.citizens.destinations import Destinations
from ttdlike.world.chance import roll, roll_one
from ttdlike.world.clock import DAY, day_of
from ttdlike.world.state.people import Activity
from ttdlike.world.world import World

STADIUM_TILES = 4
# Seconds into a usual day: 13:00, 14:00 and 20:00.
_KICK_OFFS = (960, 1080, 1890)
# Fans set out between so many seconds before the kick-off.
FIRST_FANS_LEAVE, _LAST_FANS_LEAVE = 240, 100
_TOO_LATE = 40
_MATCH_SECONDS, _SECONDS_TO_EMPTY = 150, 30
_FANS_PER_THOUSAND, _SEATS = 80, 1_200


class Match(NamedTuple):
    tile: Tile  # the stadium's gate
    kick_off: int  # as `world.second` counts
    ends: int


def next_match(world: World, town: int) -> Match | None:
    """The match that is being played, or else the next; None in a town without a stadium."""
    if town not in world.cached(gates):
        return None
    match = _match_on(world, town, day := _today(world))
    return match if world.second < match.ends else _match_on(world, town, day + 1)


def expected_crowd(world: World, town: int) -> int:
    people = np.flatnonzero(world.citizens.town == town)
    return int(_are_fans(world, town, people).sum())


def gates(world: World) -> dict[int, int]:
    """For each town with a whole stadium, the place of the quarter by which fans enter."""
    buildings, tiles, found = world.buildings, world.tiles, {}
    quarters = np.flatnonzero(world.cached(Destinations).kind == BUILDING_INDEX["stadium"])

    def is_by_a_street(place: int) -> bool:
        around = (neighbour(world.tile_at(place), edge) for edge in EDGES)
        return any(tiles.contains(tile) and tiles.road[tile] for tile in around)

    for town in np.unique(buildings.town[quarters]).tolist():
        places = buildings.place[quarters[buildings.town[quarters] == town]].tolist()
        if len(places) >= STADIUM_TILES:
            found[town] = max(places, key=is_by_a_street)
    return found


def call_fans(world: World, seconds: int) -> None:
    """Cut short the stay of each fan who should set out within so many seconds."""
    citizens = world.citizens
    for town, gate in world.cached(gates).items():
        match = _match_on(world, town, _today(world))
        if _TOO_LATE + seconds < match.kick_off - world.second <= FIRST_FANS_LEAVE + seconds:
            indoors = (citizens.activity == Activity.INDOORS.value) & (citizens.place != gate)
            ids = np.flatnonzero(indoors & (citizens.town == town))
            ids = ids[_are_fans(world, town, ids)]
            leave = np.maximum(_time_to_leave(world, match, ids), world.second + 1)
            citizens.due[ids] = np.minimum(citizens.due[ids], leave)


def divert_fans(world: World, ids: Ints, goals: Ints) -> None:
    """Of the citizens who set out now, send those whose time has come to the stadium instead."""
    for town, gate in world.cached(gates).items():
        match = _match_on(world, town, _today(world))
        if _TOO_LATE < match.kick_off - world.second <= FIRST_FANS_LEAVE:
            going = _are_fans(world, town, ids) & (world.citizens.town[ids] == town)
            goals[going & (_time_to_leave(world, match, ids) <= world.second)] = gate


def keep_spectators(world: World, ids: Ints) -> None:
    """Of the citizens who have just gone indoors, keep those in a stadium until the end."""
    for town, gate in world.cached(gates).items():
        if len(inside := ids[world.citizens.place[ids] == gate]):
            ends = max(_match_on(world, town, _today(world)).ends, world.second + 1)
            world.citizens.due[inside] = ends + roll(_SECONDS_TO_EMPTY, "way out", inside)


def _today(world: World) -> int:
    return world.second // day_of(world).seconds


def _match_on(world: World, town: int, day: int) -> Match:
    choice = roll_one(len(_KICK_OFFS), "kick-off", world.setup.seed, town, day)
    kick_off = (day * DAY + _KICK_OFFS[choice]) * world.setup.scale.day_stretch
    return Match(world.tile_at(world.cached(gates)[town]), kick_off, kick_off + _MATCH_SECONDS)


def _are_fans(world: World, town: int, ids: Ints) -> Bools:
    people = max(1, int(np.count_nonzero(world.citizens.town == town)))
    share = min(_FANS_PER_THOUSAND, 1000 * _SEATS // people)
    fans: Bools = roll(1000, "fan", world.setup.seed, ids) < share
    fans &= world.citizens.age[ids] != Age.CHILD.value
    return fans


def _time_to_leave(world: World, match: Match, ids: Ints) -> Ints:
    spread = FIRST_FANS_LEAVE - _LAST_FANS_LEAVE
    times: Ints = match.kick_off - FIRST_FANS_LEAVE + roll(spread, "to the match", ids)
    return times
