"""Runs each benchmark next to its counterpart in OpenTTD, and sets them side by side."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ttdlike.actors.passing_time import advance
from ttdlike.app.games import Game, open_game
from ttdlike.cli.bench import drawing, processes, scenes, simulating
from ttdlike.cli.bench.timing import Figures, state_megabytes
from ttdlike.errors import GameError
from ttdlike.folders import first_town
from ttdlike.geometry.projection import ZOOMS
from ttdlike.packs.library import Library

_RUSH_SECONDS = 200
# Buses, copies of the grid each way, and the most that they may cost against OpenTTD.
_GRIDS = (500, (1, 1), 2), (5_000, (1, 1), 0.5), (50_000, (5, 2), 2)


class Comparison(NamedTuple):
    work: str
    ours: float
    unit: str
    yardstick: float | None  # OpenTTD's figure, or another of our own
    most: float | None  # times the yardstick
    details: Figures

    @property
    def ratio(self) -> float | None:
        return round(self.ours / self.yardstick, 3) if self.yardstick else None

    def as_json(self) -> Figures:
        return self._asdict() | {"ratio": self.ratio}

    def __str__(self) -> str:
        text = f"{self.work:<44}{self.ours:9.2f} {self.unit:<4}"
        if (ratio := self.ratio) is not None and self.most:
            verdict = "met" if ratio <= self.most else "MISSED"
            text += f" /{self.yardstick:8.2f} = {ratio:5.2f}x, at most {self.most:g}x: {verdict}"
        return text + "\n    " + ", ".join(f"{name} {each}" for name, each in self.details.items())


class Bench:
    def __init__(self, peer: Path | None, full: bool, folder: Path) -> None:
        self._peer, self._full, self._folder = peer, full, folder

    def rows(self) -> Iterator[Comparison]:
        yield from self._simulation()
        yield from self._frames()
        yield from self._maps()
        yield from self._play()
        if self._full:
            yield from self._cities()

    def _simulation(self) -> Iterator[Comparison]:
        costs: dict[int, Figures] = {}
        for buses, copies, most in _GRIDS[: 2 + self._full]:
            ours = costs[buses] = simulating.grid_cost(buses, copies)
            theirs = self._ask("tick", "--vehicles", str(min(buses, 5_000)), "--repeats", "3")
            cost = "ms_per_simulated_second"
            yield Comparison(
                f"simulate {buses:,} buses", ours[cost], "ms/s", theirs.get(cost), most, ours
            )
        if self._full:
            for name, unit in (("ms_per_simulated_second", "ms/s"), ("state_mb", "MB")):
                yield Comparison(
                    "ten times the buses", costs[50_000][name], unit, costs[5_000][name], 12, {}
                )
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
        theirs, art = self._ask("redraw").get("redraw_ms"), Library().art()
        for zoom in ZOOMS:
            ours = drawing.frame_cost(town, art, zoom)
            yield Comparison(
                f"draw a town at {zoom:g}x", ours["ms_per_frame"], "ms", theirs, 0.6, ours
            )

    def _maps(self) -> Iterator[Comparison]:
        ours, theirs = processes.start_up(self._folder), self._ask("startup").get("startup_s")
        yield Comparison("start without a window", ours["windowless_s"], "s", theirs, 3, {})
        yield Comparison("start to the first frame", ours["first_frame_s"], "s", theirs, 6, {})
        for size in (256, 4096)[: 1 + self._full]:
            ours = processes.map_costs(size, self._folder)
            peer = self._ask("map", "--size", str(size), "--repeats", "1")
            yield Comparison(
                f"peak memory at {size}", ours["peak_mb"], "MB", peer.get("peak_rss_mb"), 3, ours
            )
        if self._full:
            for name, most in (("generate", 0.25), ("save", 0.1), ("load", 0.25)):
                yield Comparison(
                    f"{name} 4096x4096", ours[f"{name}_s"], "s", peer.get(f"{name}_s"), most, {}
                )
            tenth = processes.map_costs(1296, self._folder)
            for name, unit in (("generate_s", "s"), ("peak_mb", "MB")):
                yield Comparison("ten times the tiles", ours[name], unit, tenth[name], 12, {})

    def _play(self) -> Iterator[Comparison]:
        for name, player_input in drawing.PLAYER_INPUTS.items():
            ours = drawing.played(open_game(first_town()), self._folder, player_input)
            yield Comparison(f"99th percentile while {name}", ours["p99_ms"], "ms", 33, 1, ours)

    def _cities(self) -> Iterator[Comparison]:
        cities = scenes.city(10_000, 5, 50, 96), scenes.city(100_000, 52, 520, 256)
        for each in cities:
            advance(each, _RUSH_SECONDS * 1000)
        small, large = map(simulating.simulation_cost, cities)
        cost = "ms_per_simulated_second"
        yield Comparison("ten times the citizens", large[cost], "ms/s", small[cost], 12, large)
        yield Comparison(
            "ten times the citizens", state_megabytes(cities[1]), "MB", small["state_mb"], 12, {}
        )
        ours = drawing.played(Game(cities[1], Library(), []), self._folder, drawing.watch)
        ours |= {
            "citizens": cities[1].population,
            "trolleybuses": len(cities[1].vehicles.in_service()),
        }
        yield Comparison(
            "a frame of the city at rush hour", ours["mean_ms"], "ms", 1000 / 60, 1, ours
        )

    def _ask(self, *arguments: str) -> Figures:
        if not self._peer:
            return {}
        done = subprocess.run(
            [sys.executable, self._peer, *arguments], capture_output=True, text=True
        )
        try:
            return dict(json.loads(done.stdout))
        except ValueError:
            cause = (done.stderr.strip().splitlines() or ["it printed no figures"])[-1]
            raise GameError(f"{self._peer}: {cause}") from None


def run(peer: Path | None, full: bool, as_json: bool) -> None:
    if peer and not peer.is_file():
        raise GameError(f"{peer}: there is no such file")
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    with tempfile.TemporaryDirectory() as folder:
        rows = Bench(peer, full or bool(peer), Path(folder)).rows()
        if as_json:
            print(json.dumps({"benchmarks": [row.as_json() for row in rows]}))
        else:
            for row in rows:
                print(str(row).rstrip(), flush=True)
