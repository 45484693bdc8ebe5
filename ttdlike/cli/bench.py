"""Benchmarks of the real game. docs/performance.md has the method and the figures."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pygame

from ttdlike.app.games import new_game, open_game
from ttdlike.commands.build_road import BuildRoad
from ttdlike.commands.build_stop import BuildStop
from ttdlike.commands.command import Command, Refusal
from ttdlike.commands.lines import CreateLine
from ttdlike.commands.off_road import BuildDepot
from ttdlike.commands.passing_time import advance
from ttdlike.content.models import Kind
from ttdlike.folders import first_town
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import ZOOMS
from ttdlike.packs.art import Art
from ttdlike.render.camera import Camera
from ttdlike.render.movers import vehicles_in_view
from ttdlike.render.view import MapView
from ttdlike.world.lookup import starting_view
from ttdlike.world.world import Setup, World
from ttdlike.worldgen.generate import Landscape

_BUSES_PER_LINE = 10
_BLOCKS_PER_LEG = 3
_WARM_UP_SECONDS = 240
_TIMED_SECONDS = 60
_SCREEN = 1920, 1080
_FRAMES = 60


def measure() -> dict[str, Any]:
    town, library, _ = open_game(first_town())
    crowd = bus_grid(500, "trolleybus", block=4, blocks=12)
    advance(crowd, _WARM_UP_SECONDS * 1000)
    art = library.art()
    return {
        "simulation": [simulation_cost(bus_grid(count)) for count in (500, 5_000)],
        "frames": [
            *({"scene": "town", **frame_cost(town, art, zoom)} for zoom in ZOOMS),
            *({"scene": "crowd", **frame_cost(crowd, art, zoom)} for zoom in (0.5, 1.0, 2.0)),
        ],
    }


def table(results: dict[str, Any]) -> str:
    lines = [
        f"{row['buses']:>5} buses: {row['ms_per_simulated_second']:6.1f} ms a simulated second "
        f"({row['moved']} moved, {row['stops_served']} calls at stops)"
        for row in results["simulation"]
    ]
    lines += [
        f"{row['scene']:>5} at {row['zoom']:>5g}x: {row['ms_per_frame']:6.1f} ms a 1920x1080 frame "
        f"({row['vehicles_in_view']} vehicles in view; {row['ms_to_bake']:.0f} ms to bake it first)"
        for row in results["frames"]
    ]
    return "\n".join(lines)


def bus_grid(buses: int, kind: Kind = "bus", block: int = 8, blocks: int = 30) -> World:
    """A grid of streets, with lines that each run round a square of four stops."""
    size = max(64, (blocks + 2) * block)
    world = new_game(Setup(size, sandbox=True), Landscape(towns=0, flat=True)).world
    road = "ROAD" if kind == "bus" else "ELRD"

    def do(command: Command) -> int:
        plan = command.execute(world)
        if isinstance(plan, Refusal):
            raise plan
        return plan.created or 0

    near, far = block, (blocks + 1) * block
    for at in range(near, far + 1, block):
        do(BuildRoad((near, at), (far, at), road))
        do(BuildRoad((at, near), (at, far), road))
    stops: dict[Tile, int] = {}
    leg, span = _BLOCKS_PER_LEG * block, blocks - _BLOCKS_PER_LEG
    for line in range(buses // _BUSES_PER_LINE):
        # A prime stride spreads the lines over the grid.
        x, y = (near + block * index for index in divmod(line * 307 % span**2, span))
        tiles = [
            (x + dx + block // 2, y + dy) for dx, dy in ((0, 0), (leg, 0), (leg, leg), (0, leg))
        ]
        stops |= {tile: do(BuildStop(tile)) for tile in tiles if tile not in stops}
        do(BuildDepot((x + 1, y + 2) if block < 8 else (x + 2, y + 1), road))
        do(CreateLine(tuple(stops[tile] for tile in tiles), kind, _BUSES_PER_LINE))
    return world


def simulation_cost(world: World, warm_up: int = _WARM_UP_SECONDS) -> dict[str, Any]:
    advance(world, warm_up * 1000)
    paths, calls = world.vehicles.path.copy(), world.lines.stops_served.sum()
    millis = _millis(lambda: advance(world, _TIMED_SECONDS * 1000))
    return {
        "buses": len(world.vehicles.on_road()),
        "ms_per_simulated_second": round(millis / _TIMED_SECONDS, 2),
        "moved": int(np.count_nonzero((world.vehicles.path != paths).any(1))),
        "stops_served": int(world.lines.stops_served.sum() - calls),
    }


def frame_cost(world: World, art: Art, zoom: float) -> dict[str, Any]:
    screen, camera = pygame.Surface(_SCREEN, depth=32), Camera(_SCREEN, zoom)
    camera.look_at(world.tiles, starting_view(world))
    view = MapView(world, art)
    first = _millis(lambda: view.draw(screen, camera))
    frames = []
    for _ in range(_FRAMES):
        advance(world, 17)
        frames.append(_millis(lambda: view.draw(screen, camera)))
    return {
        "zoom": zoom,
        "vehicles_in_view": len(vehicles_in_view(world, camera)),
        "ms_per_frame": round(statistics.median(frames), 2),
        "ms_to_bake": round(first, 1),
    }


def _millis(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
