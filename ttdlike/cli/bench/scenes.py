"""The worlds that are measured, built with the players' commands."""

from itertools import product

import numpy as np

from ttdlike.app.games import new_game
from ttdlike.commands.build_road import BuildRoad
from ttdlike.commands.build_stop import BuildStop
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.lines import CreateLine, SetVehicles
from ttdlike.commands.off_road import BuildDepot
from ttdlike.commands.power import BuildSubstation, SetRules
from ttdlike.commands.prospecting import best_prospect
from ttdlike.commands.wiring import WireLine
from ttdlike.content.buildings import BUILDING_INDEX, kind_by_luck
from ttdlike.content.models import Kind
from ttdlike.geometry.edges import EDGES, neighbour
from ttdlike.sim.appeal import tiles_to_a_stop
from ttdlike.sim.demand import commutes
from ttdlike.sim.journeys import SHORT_WALK_TILES
from ttdlike.world.chance import roll_one
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.tiles import Cover, TileState, building_detail
from ttdlike.world.world import PLAYER, Setup, World
from ttdlike.worldgen.generate import Landscape

_BUSES_PER_LINE = 10
_BLOCKS_PER_LEG = 3
_TRIPS_CONSIDERED = 4_000


def bus_grid(buses: int, kind: Kind = "bus", block: int = 8, blocks: int = 30) -> World:
    """A grid of streets, with lines that each run round a square of four stops."""
    size = max(64, (blocks + 2) * block)
    world = new_game(Setup(size, sandbox=True), Landscape(towns=0, flat=True)).world
    road = "ROAD" if kind == "bus" else "ELRD"
    near, far = block, (blocks + 1) * block
    for at in range(near, far + 1, block):
        _do(world, BuildRoad((near, at), (far, at), road))
        _do(world, BuildRoad((at, near), (at, far), road))

    stops: dict[tuple[int, int], int] = {}
    leg, span = _BLOCKS_PER_LEG * block, blocks - _BLOCKS_PER_LEG
    for line in range(buses // _BUSES_PER_LINE):
        # A prime stride spreads the lines over the grid.
        x, y = (near + block * index for index in divmod(line * 307 % span**2, span))
        corners = (0, 0), (leg, 0), (leg, leg), (0, leg)
        tiles = [(x + dx + block // 2, y + dy) for dx, dy in corners]
        stops |= {tile: _do(world, BuildStop(tile)) for tile in tiles if tile not in stops}
        _do(world, BuildDepot((x + 1, y + 2) if block < 8 else (x + 2, y + 1), road))
        _do(world, CreateLine(tuple(stops[tile] for tile in tiles), kind, _BUSES_PER_LINE))
    return world


def power(world: World, pitch: int = 24) -> None:
    """Switch the supply on, with a large substation every few blocks of a grid."""
    _do(world, SetRules(power=True))
    for x, y in product(range(pitch // 3, world.size - pitch // 3, pitch), repeat=2):
        _do(world, BuildSubstation((x + 5, y + 1), 3_000))


def trolleybus_town(buses: int) -> World:
    """A tight grid with every block built up. Its houses are scenery, or people would move in."""
    world = bus_grid(buses, "trolleybus", block=4, blocks=12)
    world.towns.append(x=28, y=28, radius=24)
    world.tiles.zone[4:53, 4:53] = 3
    for tile in product(range(5, 52), range(5, 52)):
        if not world.tiles.road[tile] and (kind := kind_by_luck(3, roll_one(100, "kind", *tile))):
            detail = building_detail(BUILDING_INDEX[kind], sum(tile) % 4)
            world.tiles.put(tile, TileState(cover=Cover.BUILDING, detail=detail, zone=3))
    world.drop_caches()
    return world


def city(population: int, lines: int, buses: int, size: int, seed: int = 1) -> World:
    """A town with trolleybus lines along the routes that its commuters need most."""
    landscape = Landscape(hills=1, water=0, towns=1, population=population)
    world = new_game(Setup(size, seed, sandbox=True), landscape).world
    trips = commutes(world)
    trips = trips[:: len(trips) // _TRIPS_CONSIDERED + 1]
    for attempt in range(3 * lines):
        far = (tiles_to_a_stop(world, trips.ravel()).reshape(-1, 2) > SHORT_WALK_TILES).any(1)
        company = attempt % len(world.companies.money)  # Each looks at different trips.
        if len(world.lines) <= lines and (found := best_prospect(world, company, trips[far])):
            built = dict(world.cached(stops_by_tile))
            stops = tuple(built.get(tile) or _do(world, BuildStop(tile)) for tile in found.stops)
            line = _do(world, CreateLine(stops, vehicles=0))
            sites = (neighbour(tile, edge) for tile in found.route[3:] for edge in EDGES)
            any(isinstance(BuildDepot(at, "ELRD", True).execute(world), Plan) for at in sites)
            _do(world, WireLine(line))
    for line in np.flatnonzero(world.lines.owner == PLAYER).tolist():
        _do(world, SetVehicles(line, buses // lines))
    return world


def _do(world: World, command: Command) -> int:
    plan = command.execute(world)
    if isinstance(plan, Refusal):
        raise plan
    return plan.created or 0
