"""What is measured in a process of its own: starting, large maps, and memory."""

import json
import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from ttdlike.app.games import new_game, open_game
from ttdlike.cli.bench.timing import Figures, millis, rounded
from ttdlike.persist.save import save
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

_STARTS = 5


def start_up(folder: Path) -> Figures:
    path = str(folder / "small.ttdlike")
    # An install has its bytecode compiled. A checkout may be read-only, or forbid writing any.
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = partial(run_python, environment=usual | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")})

    def play() -> list[float]:
        began = time.time()
        lines = run("-m", "ttdlike.cli.bench.timed_start", str(folder))[1].splitlines()
        return [float(line) - began for line in lines]

    run("-m", "ttdlike", "new", "-o", path, "--size", "64")
    play()  # which compiles the kernels
    windowless = [run("-m", "ttdlike", "run", path)[0] for _ in range(_STARTS)]
    window, motion = zip(*(play() for _ in range(_STARTS)), strict=True)
    return rounded(
        windowless_s=statistics.median(windowless),
        window_s=statistics.median(window),
        motion_s=statistics.median(motion),
    )


def map_costs(size: int, folder: Path) -> Figures:
    path = str(folder / "large.ttdlike")
    made, loaded = (
        json.loads(run_python("-m", __name__, *job)[1])
        for job in (("make", path, str(size)), ("load", path))
    )
    return rounded(**made, **loaded, file_mb=Path(path).stat().st_size / 2**20)


def peak_megabytes() -> float:
    """The most memory that the process has used, or 0 where the system does not report it."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), 0.0)


def run_python(*arguments: str, environment: dict[str, str] | None = None) -> tuple[float, bytes]:
    start, command = time.perf_counter(), [sys.executable, *arguments]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=environment).stdout
    return time.perf_counter() - start, output


def _make(path: str, size: str) -> Figures:
    start = time.perf_counter()
    world = new_game(Setup(int(size)), Landscape(rivers=True)).world
    seconds = time.perf_counter() - start
    saving = millis(lambda: save(world, Path(path))) / 1000
    return {
        "generate_s": seconds,
        "save_s": saving,
        "peak_mb": peak_megabytes(),
        "towns": len(world.towns) - 1,
    }


def _load(path: str) -> Figures:
    return {"load_s": millis(lambda: open_game(Path(path))) / 1000, "loaded_mb": peak_megabytes()}


if __name__ == "__main__":
    job, *given = sys.argv[1:]
    print(json.dumps(_make(*given) if job == "make" else _load(*given)))
