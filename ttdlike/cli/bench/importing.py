"""Times `ttdlike import`, as a player would run it, and makes up a city for it to read."""

import json
import math
from itertools import count, product
from pathlib import Path

from ttdlike.cli.bench.processes import run_python
from ttdlike.cli.bench.timing import Figures, millis, rounded
from ttdlike.geometry.frame import Frame
from ttdlike.persist.load import peek
from ttdlike.worldgen.generate import MAX_POPULATION

_BLOCK_TILES = 5
_HOUSE_TILES = 0.5
_PLOTS = [(x, y) for x, y in product((1, 2, 3), repeat=2) if (x, y) != (2, 2)]
_MAIN_ROAD_EVERY = 6


def import_cost(osm: Path, size: int, folder: Path) -> Figures:
    save, options = folder / "real.ttdlike", ("--size", str(size), "--json")
    seconds, output = run_python("-m", "ttdlike", "import", str(osm), "-o", str(save), *options)
    return rounded(
        import_s=seconds,
        road_tiles=json.loads(output)["made"]["road_tiles"],
        citizens=peek(save)[0].population,
        file_mb=osm.stat().st_size / 2**20,
    )


def yardstick(osm: Path, size: int, citizens: int, folder: Path) -> Figures:
    """One pass over every object in the file, and a generated town of as many people."""
    import osmium

    population = str(min(max(citizens, 1), MAX_POPULATION))
    options = "--size", str(size), "--towns", "1", "--population", population
    return rounded(
        pass_s=millis(lambda: sum(1 for _ in osmium.FileProcessor(osm))) / 1000,
        new_s=run_python("-m", "ttdlike", "new", "-o", str(folder / "new.ttdlike"), *options)[0],
    )


def write_city(path: Path, size: int) -> None:
    """A square of wavy streets, `size` tiles across, with eight houses in each block."""
    import osmium
    from osmium.osm import mutable

    frame, ids, blocks = Frame(50, 10, size), count(1), range(size // _BLOCK_TILES + 1)
    ways: list[tuple[list[int], dict[str, str]]] = []
    with osmium.SimpleWriter(path, overwrite=True) as writer:

        def node(x: float, y: float) -> int:
            lat, lon = frame.to_degrees(x + 4 * math.sin(y / 15), y + 4 * math.sin(x / 19))
            writer.add_node(mutable.Node(id=(number := next(ids)), location=(lon, lat)))
            return number

        corners = [[node(i * _BLOCK_TILES, j * _BLOCK_TILES) for j in blocks] for i in blocks]
        for n in blocks:
            kind = "residential" if n % _MAIN_ROAD_EVERY else "secondary"
            ways.append((corners[n], {"highway": kind, "name": f"Street {n}"}))
            ways.append(([row[n] for row in corners], {"highway": kind, "name": f"Avenue {n}"}))
        for i, j, (dx, dy) in product(blocks[:-1], blocks[:-1], _PLOTS):
            x, y, side = i * _BLOCK_TILES + dx, j * _BLOCK_TILES + dy, _HOUSE_TILES
            ring = [node(x, y), node(x + side, y), node(x + side, y + side), node(x, y + side)]
            ways.append(([*ring, ring[0]], {"building": "house", "building:levels": "2"}))
        for nodes, tags in ways:
            writer.add_way(mutable.Way(id=next(ids), nodes=nodes, tags=tags))
