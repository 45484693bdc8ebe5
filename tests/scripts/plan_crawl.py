"""Writes `crawl_20000.jsonl`: what a player who had watched that town's rush would build.

python -m tests.scripts.plan_crawl ../shared/networks/crawl_20000.ttdlike
"""

import sys
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from tests.support import label_at, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.command import Plan
from ttdlike.geometry.edges import is_junction
from ttdlike.persist.load import load
from ttdlike.queries.lines.figures import figures_of
from ttdlike.world.state.transport import REAR

LINES = [1, 2, 3, 4, 5, 6]  # the player's; rivals open others
CLOSED = [((33, 45), (36, 45)), ((37, 46), (37, 49)), ((29, 46), (29, 49))]
AVENUES = 80


def straight_runs(links):
    """The ends of the longest straight runs of these links between neighbouring tiles."""
    links = {tuple(sorted(link)) for link in links}
    for dx, dy in ((1, 0), (0, 1)):
        starts = {(x, y) for (x, y), onward in links if onward == (x + dx, y + dy)}
        for x, y in sorted(starts):
            if (x - dx, y - dy) not in starts:
                end = x, y
                while end in starts:
                    end = end[0] + dx, end[1] + dy
                yield (x, y), end


def for_the_lines(world):
    routes = [figures_of(world, line).route for line in LINES]
    links = {link for route in routes for link in pairwise([*route, route[0]])}
    for run in straight_runs(links):
        yield c.SetAccess(*run, "bus_lane", widen=True)
    for tile in sorted({tile for route in routes for tile in route}):
        if is_junction(world.tiles.road_at(tile).pieces):
            yield c.SetJunction(tile, "signals", transit_first=True, actuated=True)
    for run in CLOSED:
        yield c.SetAccess(*run, "transit_only")


def for_the_cars(world, count):
    """Play the rush, and widen the unwired streets that held the most cars."""
    cars = np.zeros(world.tiles.road.shape, int)
    for _ in range(168):
        wait(world, 5)
        rows = world.vehicles.path[world.vehicles.on_road(), REAR]
        np.add.at(cars, (world.segments.x[rows], world.segments.y[rows]), 1)
    plain = {tile for tile in np.ndindex(cars.shape) if label_at(world, tile) in ("ROAD", "COBL")}
    links = [
        ((x, y), onward)
        for x, y in plain
        for onward, piece in (((x + 1, y), 2), ((x, y + 1), 4))
        if onward in plain and world.tiles.road_at((x, y)).pieces & piece
    ]

    def held(run):
        (x, y), (far_x, far_y) = run
        return cars[x : far_x + 1, y : far_y + 1].sum()

    busiest = sorted(straight_runs(links), key=held, reverse=True)[:count]
    return [c.ConvertRoad(*run, "AVEN") for run in busiest]


def accepted(world, commands):
    return [command for command in commands if isinstance(command.execute(world), Plan)]


def plan(save, avenues=AVENUES):
    trial, world = load(save), load(save)
    script = accepted(trial, list(for_the_lines(trial)))
    return accepted(world, script + for_the_cars(trial, avenues))


def write(script, path):
    lines = (msgspec.json.format(msgspec.json.encode(each), indent=0) for each in script)
    path.write_bytes(b"".join(line + b"\n" for line in lines))


if __name__ == "__main__":
    write(plan(Path(sys.argv[1])), Path(__file__).with_name("crawl_20000.jsonl"))
