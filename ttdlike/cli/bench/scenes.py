"""The worlds that are measured, built with the players' commands."""

import math
import random
from itertools import chain, product

import numpy as np

from ttdlike.actors.prospecting import best_prospect
from ttdlike.app.games import new_game
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.roads.add_traffic import AddTraffic
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.set_junction import SetJunction
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CreateLine, SetVehicles
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.content.models import Kind
from ttdlike.content.travel import SHORT_WALK_TILES
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.queries.travel.demand import commutes
from ttdlike.sim.citizens.appeal import tiles_to_a_stop
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.world import Setup, World
from ttdlike.worldgen import towns
from ttdlike.worldgen.editing import FoundTown
from ttdlike.worldgen.generate import Landscape

_BUSES_PER_LINE = 10
_BLOCKS_PER_LEG = 3
_STRIDE = 307  # a prime, which spreads the lines over the grid
_TRIPS_CONSIDERED = 4_000
_CARS_AN_HOUR = 20  # in one flow: so few that hardly two cars on the road share a route


def bus_grid(
    buses: int,
    kind: Kind = "bus",
    block: int = 8,
    blocks: int = 30,
    copies: tuple[int, int] = (1, 1),
) -> World:
    """A grid of streets, with lines that each run round a square of four stops.

    The stops and lines are where the OpenTTD benchmark puts them. A larger grid repeats them.
    """
    side = blocks * block
    far_x, far_y = (block + side * count for count in copies)
    road = "ROAD" if kind == "bus" else "ELRD"
    world = _street_grid(block, far_x, far_y, road)

    corners = product(range(block, far_x, side), range(block, far_y, side))
    count, span = buses // _BUSES_PER_LINE // math.prod(copies), blocks - _BLOCKS_PER_LEG
    cells = [divmod(line * _STRIDE % span**2, span) for line in range(count)]
    squares = [(x + block * across, y + block * down) for x, y in corners for down, across in cells]
    leg = _BLOCKS_PER_LEG * block
    rounds = [
        [(x + dx + block // 2, y + dy) for dx, dy in ((0, 0), (leg, 0), (leg, leg), (0, leg))]
        for x, y in squares
    ]
    stops = {tile: _do(world, BuildStop(tile)) for tile in dict.fromkeys(chain(*rounds))}
    for x, y in squares:
        _do(world, BuildDepot((x + 1, y + 2) if block < 8 else (x + 2, y + 1), road))
    for tiles in rounds:
        _do(world, CreateLine(tuple(stops[tile] for tile in tiles), kind, _BUSES_PER_LINE))
    return world


def car_grid(blocks: int, cars_a_second: float, block: int = 8) -> World:
    """SUMO's city: a grid with signals at every junction, and cars between random streets."""
    far = block + blocks * block
    world, avenues = _street_grid(block, far, far, "ROAD"), range(block, far + 1, block)
    for x, y in product(avenues, repeat=2):
        if not {x, y} <= {block, far}:  # The four corners are only bends.
            _do(world, SetJunction((x, y), "signals", cycle_seconds=60))
    middles = list(product(range(block + block // 2, far, block), avenues))
    streets: list[Tile] = middles + [(y, x) for x, y in middles]
    chance = random.Random(1)
    for _ in range(round(cars_a_second * 3600 / _CARS_AN_HOUR)):
        start, goal = chance.sample(streets, 2)
        _do(world, AddTraffic(start, goal, _CARS_AN_HOUR))
    return world


def _street_grid(block: int, far_x: int, far_y: int, road: str) -> World:
    size = max(64, far_x + block, far_y + block)
    world = new_game(Setup(size, sandbox=True), Landscape(towns=0, flat=True)).world
    for y in range(block, far_y + 1, block):
        _do(world, BuildRoad((block, y), (far_x, y), road))
    for x in range(block, far_x + 1, block):
        _do(world, BuildRoad((x, block), (x, far_y), road))
    return world


def power(world: World, pitch: int = 24) -> None:
    """Switch the supply on, with a large substation every few blocks of a grid."""
    _do(world, SetRules(power=True))
    for x, y in product(range(pitch // 3, world.size - pitch // 3, pitch), repeat=2):
        _do(world, BuildSubstation((x + 5, y + 1), 3_000))


def trolleybus_town(buses: int) -> World:
    """A tight grid full of trolleybuses, with a town built along its streets and lived in."""
    world = bus_grid(buses, "trolleybus", block=4, blocks=12)
    streets = [(x, y) for x, y in np.argwhere(world.tiles.road).tolist()]
    towns.build_along(world, world.towns.append(x=28, y=28, radius=24), streets, small=False)
    world.drop_caches()
    towns.move_in(world)
    return world


def city(population: int, lines: int, buses: int, size: int, seed: int = 1) -> World:
    """A town with trolleybus lines along the routes that its commuters need most."""
    landscape = Landscape(hills=1, water=0, towns=1, population=population)
    world = new_game(Setup(size, seed, sandbox=True), landscape).world
    open_lines(world, lines, buses)
    return world


def cities(count: int, population: int, lines: int, buses: int, size: int) -> World:
    """Several such towns on one flat map, each with as much room and as many lines as in `city`."""
    side = math.isqrt(count - 1) + 1
    world = new_game(Setup(side * size, sandbox=True), Landscape(towns=0, flat=True)).world
    for across, down in (divmod(number, side) for number in range(count)):
        _do(world, FoundTown((across * size + size // 2, down * size + size // 2), population))
    open_lines(world, count * lines, count * buses)
    return world


def open_lines(world: World, lines: int, buses: int) -> list[Command]:
    """Serve a town's commuters. Returns the commands that did it."""
    script: list[Command] = []

    def do(command: Command) -> int:
        script.append(command)
        return _do(world, command)

    trips = commutes(world)
    trips = trips[:: len(trips) // _TRIPS_CONSIDERED + 1]
    for attempt in range(3 * lines):
        far = (tiles_to_a_stop(world, trips.ravel()).reshape(-1, 2) > SHORT_WALK_TILES).any(1)
        company = attempt % len(world.companies.money)  # Each company samples different trips.
        if len(world.lines) <= lines and (found := best_prospect(world, company, trips[far])):
            built = dict(world.cached(stops_by_tile))
            stops = tuple(built.get(tile) or do(BuildStop(tile)) for tile in found.stops)
            line = do(CreateLine(stops, vehicles=0))
            sites = (neighbour(tile, edge) for tile in found.route[3:] for edge in EDGES)
            depots = (BuildDepot(at, "ELRD", True) for at in sites)
            if depot := next((each for each in depots if isinstance(each.plan(world), Plan)), None):
                do(depot)
            do(WireLine(line))
            do(SetVehicles(line, buses // lines))
    return script


def _do(world: World, command: Command) -> int:
    plan = command.execute(world)
    if isinstance(plan, Refusal):
        raise plan
    return plan.created or 0
