"""Times releases of the game on the same save, each through its command line."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from ttdlike.app.games import open_game
from ttdlike.cli.bench import scenes
from ttdlike.cli.bench.peers import last_line
from ttdlike.cli.bench.timing import Figures, rounded
from ttdlike.errors import GameError
from ttdlike.world.clock import MONTH_SECONDS

# The save is made some way into the morning rush. After loading it, a release has time to fill its
# caches, and then two whole months are timed.
_SAVED_AT_SECONDS, _SETTLING_SECONDS, _TIMED_SECONDS = 180, 20, 2 * MONTH_SECONDS


class Release(NamedTuple):
    name: str
    command: tuple[str, ...]
    environment: dict[str, str]

    @staticmethod
    def this() -> "Release":
        return Release("this release", (sys.executable, "-m", "ttdlike"), dict(os.environ))

    @staticmethod
    def at(executable: Path) -> "Release":
        # PYTHONPATH could make it run this release's code.
        environment = {name: each for name, each in os.environ.items() if name != "PYTHONPATH"}
        return Release(str(executable), (str(executable.absolute()),), environment)

    def make_city(self, save: Path, population: int, lines: int, buses: int, size: int) -> None:
        """The town of `scenes.city`, in its rush. This release only chooses where the lines go."""
        town = save.with_stem("town")
        landscape = f"--size {size} --towns 1 --population {population} --hills 1 --water 0"
        self._output("new", "-o", str(town), "--sandbox", *landscape.split())
        if not town.is_file():
            raise GameError(f"{self.name}: `new` made no save")
        commands = scenes.open_lines(open_game(town).world, lines, buses)
        self._run(town, [*map(_script_line, commands), _wait(_SAVED_AT_SECONDS)], "-o", str(save))

    def rush_cost(self, save: Path) -> Figures:
        """The time between two answers leaves out starting, loading and exiting."""
        reports = [{"show": name} for name in ("summary", "lines", "trips")]
        script = [_wait(_SETTLING_SECONDS), _wait(_TIMED_SECONDS), *reports]
        (start, end, *_), (*_, summary, lines, trips) = self._run(save, script)
        return rounded(
            citizens=summary["population"],
            travelling=sum(age["under_way"] for age in trips["trips"].values()),
            trolleybuses=sum(line["running"] for line in lines["lines"]),
            ms_per_simulated_second=(end - start) * 1000 / _TIMED_SECONDS,
        )

    def _run(
        self, save: Path, script: Sequence[Figures], *options: str
    ) -> tuple[list[float], list[Figures]]:
        """When each line of the script was answered, and how."""
        path = save.with_suffix(".jsonl")
        path.write_text("".join(json.dumps(line) + "\n" for line in script))
        times, lines = self._output("run", str(save), "--script", str(path), *options)
        try:
            answers = [msgspec.json.decode(line, type=Figures) for line in lines]
            pairs = list(zip(script, answers, strict=True))
        except (msgspec.DecodeError, ValueError):
            raise GameError(f"{self.name}: it did not answer each line of a script") from None
        for line, answer in pairs:
            if not answer.get("ok"):
                raise GameError(f"{self.name} refused {json.dumps(line)}: {answer.get('error')}")
        return times, answers

    def _output(self, *words: str) -> tuple[list[float], list[bytes]]:
        """The lines that a command prints, and when each came."""
        with tempfile.TemporaryFile("w+", errors="replace") as errors:
            try:
                process = subprocess.Popen(
                    [*self.command, *words],
                    env=self.environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                )
            except OSError as error:
                raise GameError(f"{self.name}: cannot run it: {error.strerror}") from error
            with process:
                heard = [(time.perf_counter(), line) for line in process.stdout or ()]
            if process.returncode:
                errors.seek(0)
                cause = last_line(errors.read()) or f"exit status {process.returncode}"
                raise GameError(f"{self.name}: `{words[0]}` failed: {cause}")
        return [when for when, _ in heard], [line for _, line in heard]


def _wait(seconds: int) -> Figures:
    return {"do": "wait", "seconds": seconds}


def _script_line(command: msgspec.Struct) -> Figures:
    """Without the fields that have their defaults, since an earlier release may not know them."""
    defaults = {field.encode_name: field.default for field in msgspec.structs.fields(command)}
    fields = msgspec.to_builtins(command).items()
    return {name: each for name, each in fields if each != defaults.get(name, msgspec.NODEFAULT)}
