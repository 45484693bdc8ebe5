"""Runs each benchmark next to its counterpart in a peer, and sets them side by side."""

import json
import os
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ttdlike.actors.passing_time import advance
from ttdlike.app.compiling import Compilation
from ttdlike.app.games import Game, open_game
from ttdlike.cli.bench import drawing, importing, memory, processes, scenes, simulating
from ttdlike.cli.bench.groups import GROUPS, HUGE
from ttdlike.cli.bench.peers import Peers, ask
from ttdlike.cli.bench.releases import Release
from ttdlike.cli.bench.timing import Figures, state_megabytes
from ttdlike.folders import first_town
from ttdlike.geometry.projection import ZOOMS
from ttdlike.packs.library import Library
from ttdlike.world.clock import STEP_MILLIS

_RUSH_SECONDS = 200
_COST = "ms_per_simulated_second"
# The game keeps up with the clock through any frame that is shorter than this.
_STALL_MILLIS = 100
_MOST_MEGABYTES, _LEVEL = 600, 1.03
# SUMO's city. Ours must have as many cars as SUMO's, at this share of their speed or more.
_BLOCKS, _CARS_A_SECOND, _CARS, _SHARE_OF_SPEED = 30, 25, 8_000, 0.75
_SLOWEST_KMH = 15
_TENTH_OF_256 = 81  # by area
_LARGE_CITY = 100_000, 52, 520, 256  # citizens, lines, trolleybuses and the size of the map


class Comparison(NamedTuple):
    work: str
    ours: float
    unit: str
    yardstick: float | None  # a peer's figure, or another of our own
    most: float | None  # times the yardstick
    details: Figures

    @property
    def ratio(self) -> float | None:
        return round(self.ours / self.yardstick, 3) if self.yardstick else None

    def as_json(self) -> Figures:
        return self._asdict() | {"ratio": self.ratio}

    def __str__(self) -> str:
        text = f"{self.work:<44}{self.ours:9.2f} {self.unit:<4}"
        if self.yardstick and self.most:
            ratio = self.ours / self.yardstick
            verdict = "met" if ratio <= self.most else "MISSED"
            text += f" /{self.yardstick:8.2f} = {ratio:6.3f}x, at most {self.most:.3g}x: {verdict}"
        return text + "\n    " + ", ".join(f"{name} {each}" for name, each in self.details.items())


class Bench:
    def __init__(self, peers: Peers, folder: Path) -> None:
        self._peers, self._folder = peers, folder
        # The row for 50,000 buses is compared with the one for 5,000.
        self._grid_cost = cache(simulating.grid_cost)

    def rows(self, group: str) -> Iterator[Comparison]:
        return {
            "buses": self._buses,
            "many-buses": self._many_buses,
            "cars": self._cars,
            "power": self._power,
            "drawing": self._frames,
            "start": self._start,
            "maps": self._small_map,
            "large-maps": self._large_maps,
            "play": self._play,
            "memory": self._memory,
            "city": self._cities,
            "many-citizens": self._many_citizens,
            "rush": self._rush,
            "import": self._import,
        }[group]()

    def _buses(self) -> Iterator[Comparison]:
        for buses, most in ((500, 2), (5_000, 0.1)):
            yield self._against_openttd(buses, self._grid_cost(buses), most)

    def _many_buses(self) -> Iterator[Comparison]:
        tenth, ours = self._grid_cost(5_000), self._grid_cost(50_000, (5, 2))
        yield self._against_openttd(50_000, ours, 1)
        for name, unit in ((_COST, "ms/s"), ("state_mb", "MB")):
            yield Comparison("ten times the buses", ours[name], unit, tenth[name], 12, {})

    def _against_openttd(self, buses: int, ours: Figures, most: float) -> Comparison:
        theirs = self._ask("tick", "--vehicles", str(min(buses, 5_000)), "--repeats", "3")
        return Comparison(
            f"simulate {buses:,} buses", ours[_COST], "ms/s", theirs.get(_COST), most, ours
        )

    def _cars(self) -> Iterator[Comparison]:
        case = f"city --blocks {_BLOCKS} --rate {_CARS_A_SECOND} --step {STEP_MILLIS / 1000}"
        sumo = ask(self._peers.sumo, *case.split(), needing=("vehicles", "mean_kmh", _COST))
        cars = max(_CARS, sumo.get("vehicles", 0))
        kmh = max(_SLOWEST_KMH, _SHARE_OF_SPEED * sumo.get("mean_kmh", 0))
        ours = simulating.car_cost(_BLOCKS, _CARS_A_SECOND, cars, kmh)
        if sumo:
            ours |= {"sumo_cars": sumo["vehicles"], "sumo_mean_kmh": sumo["mean_kmh"]}
        yield Comparison(
            f"simulate {_CARS:,} cars", ours[_COST], "ms/s", sumo.get(_COST), 0.1, ours
        )

    def _power(self) -> Iterator[Comparison]:
        power = simulating.power_cost()
        yield Comparison(
            "1,000 trolleybuses with power",
            power["ms_with"],
            "ms/s",
            power["ms_without"],
            1.25,
            power,
        )

    def _frames(self) -> Iterator[Comparison]:
        advance(town := scenes.trolleybus_town(640), 2 * _RUSH_SECONDS * 1000)
        theirs, art = self._redraw(), Library().art()
        for zoom in ZOOMS:
            ours = drawing.frame_cost(town, art, zoom)
            yield Comparison(
                f"draw a town at {zoom:g}x", ours["ms_per_frame"], "ms", theirs, 0.35, ours
            )

    def _start(self) -> Iterator[Comparison]:
        ours, theirs = processes.start_up(self._folder), self._ask("startup").get("startup_s")
        yield Comparison("start without a window", ours["windowless_s"], "s", theirs, 3, {})
        yield Comparison("start to a window", ours["window_s"], "s", theirs, 3, {})
        yield Comparison("start to the town in motion", ours["motion_s"], "s", theirs, 10, {})

    def _small_map(self) -> Iterator[Comparison]:
        yield _peak_memory(256, *self._map_costs(256))

    def _large_maps(self) -> Iterator[Comparison]:
        ours, peer = self._map_costs(4096)
        yield _peak_memory(4096, ours, peer)
        for name, most in (("generate", 0.25), ("save", 0.1), ("load", 0.25)):
            yield Comparison(
                f"{name} 4096x4096", ours[f"{name}_s"], "s", peer.get(f"{name}_s"), most, {}
            )
        tenth = processes.map_costs(1296, self._folder)
        for name, unit in (("generate_s", "s"), ("peak_mb", "MB")):
            yield Comparison("ten times the tiles", ours[name], unit, tenth[name], 12, {})

    def _map_costs(self, size: int) -> tuple[Figures, Figures]:
        ours = processes.map_costs(size, self._folder)
        return ours, self._ask("map", "--size", str(size), "--repeats", "1")

    def _play(self) -> Iterator[Comparison]:
        theirs = self._redraw()
        for name, player_input in drawing.PLAYER_INPUTS.items():
            ours = drawing.played(open_game(first_town()), self._folder, player_input)
            yield Comparison(f"worst frame while {name}", ours["worst_ms"], "ms", theirs, 2, ours)

    def _memory(self) -> Iterator[Comparison]:
        Compilation().run()  # into the cache, since compiling takes memory
        ours = memory.long_game(self._folder)
        last = ours["hour_3_mb"]
        yield Comparison("memory after three hours", last, "MB", _MOST_MEGABYTES, 1, ours)
        yield Comparison("the same, against two hours", last, "MB", ours["hour_2_mb"], _LEVEL, {})

    def _redraw(self) -> float | None:
        return self._ask("redraw").get("redraw_ms")

    def _cities(self) -> Iterator[Comparison]:
        cities = scenes.city(10_000, 5, 50, 96), scenes.city(*_LARGE_CITY)
        for each in cities:
            advance(each, _RUSH_SECONDS * 1000)
        small, large = map(simulating.simulation_cost, cities)
        yield Comparison("ten times the citizens", large[_COST], "ms/s", small[_COST], 12, large)
        yield Comparison(
            "ten times the citizens", state_megabytes(cities[1]), "MB", small["state_mb"], 12, {}
        )
        ours = drawing.watched(Game(cities[1], Library(), []), self._folder, line=1)
        ours |= {
            "citizens": cities[1].population,
            "trolleybuses": len(cities[1].vehicles.in_service()),
        }
        theirs = self._redraw()
        yield Comparison("mean frame of the city", ours["mean_ms"], "ms", theirs, 0.7, ours)
        yield Comparison("99th percentile frame of the city", ours["p99_ms"], "ms", theirs, 1.3, {})
        yield Comparison("worst frame of the city", ours["worst_ms"], "ms", theirs, 3, {})
        ours = drawing.played(Game(cities[1], Library(), []), self._folder, drawing.draw_a_line)
        yield _worst_frame("while drawing a line in that city", ours)

    def _many_citizens(self) -> Iterator[Comparison]:
        costs = []
        for count in (1, 5):
            advance(world := scenes.cities(count, *_LARGE_CITY), _RUSH_SECONDS * 1000)
            costs.append(simulating.simulation_cost(world) | {"citizens": world.population})
        fifth, ours = costs
        ours |= {f"fifth_{name}": fifth[name] for name in ("citizens", "vehicles")}
        yield Comparison("simulate 500,000 citizens", ours[_COST], "ms/s", fifth[_COST], 6, ours)

    def _rush(self) -> Iterator[Comparison]:
        this, save = Release.this(), self._folder / "rush.ttdlike"
        baseline = Release.at(self._peers.baseline) if self._peers.baseline else None
        # An earlier release could not read this one's save.
        (baseline or this).make_city(save, *_LARGE_CITY)
        Compilation().run()  # into the cache, so that no compiling is timed
        theirs, ours = baseline.rush_cost(save) if baseline else {}, this.rush_cost(save)
        ours |= {f"baseline_{name}": each for name, each in theirs.items() if name != _COST}
        yield Comparison(
            "simulate the city at rush hour", ours[_COST], "ms/s", theirs.get(_COST), 1 / 3, ours
        )

    def _import(self) -> Iterator[Comparison]:
        folder = self._folder
        small, large = folder / "small.osm.pbf", folder / "large.osm.pbf"
        importing.write_city(small, _TENTH_OF_256)
        importing.write_city(large, 256)
        # The first compiles any kernels that an import needs, and is not counted.
        _, tenth = (importing.import_cost(small, _TENTH_OF_256, folder) for _ in range(2))
        costs = {osm: importing.import_cost(osm, 256, folder) for osm in (large, *self._peers.osm)}
        for osm, ours in costs.items():
            ours |= importing.yardstick(osm, 256, ours["citizens"], folder)
            work = f"import {'a city' if osm == large else osm.name} at 256"
            yield Comparison(work, ours["import_s"], "s", ours["pass_s"] + ours["new_s"], 5, ours)
        part = importing.import_cost(large, _TENTH_OF_256, folder)
        for work, ours in (("file and map", costs[large]), ("file, for one map", part)):
            yield Comparison(
                f"ten times the {work}", ours["import_s"], "s", tenth["import_s"], 12, {}
            )

    def _ask(self, *arguments: str) -> Figures:
        return ask(self._peers.openttd, *arguments)


def _peak_memory(size: int, ours: Figures, peer: Figures) -> Comparison:
    theirs = peer.get("peak_rss_mb")
    return Comparison(f"peak memory at {size}", ours["peak_mb"], "MB", theirs, 3, ours)


def _worst_frame(when: str, ours: Figures) -> Comparison:
    """A percentile cannot see a single long stall."""
    return Comparison(f"worst frame {when}", ours["worst_ms"], "ms", _STALL_MILLIS, 1, {})


def usual_groups(peers: Peers, full: bool) -> list[str]:
    """Those that run unless some are named."""
    has_peer = {"cars": peers.sumo, "rush": peers.baseline}
    return [
        each for each in GROUPS if full or peers.openttd or has_peer.get(each) or each not in HUGE
    ]


def run(peers: Peers, full: bool, as_json: bool, only: list[str] | None) -> None:
    peers.check()
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    groups = only or usual_groups(peers, full)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(peers, Path(folder))
        rows = (row for group in groups for row in bench.rows(group))
        if as_json:
            print(json.dumps({"benchmarks": [row.as_json() for row in rows]}))
        else:
            for row in rows:
                print(str(row).rstrip(), flush=True)
