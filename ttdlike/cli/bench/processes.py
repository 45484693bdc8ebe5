"""What is measured in a process of its own: starting, large maps, and memory."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from ttdlike.app.games import new_game, open_game
from ttdlike.cli.bench.timing import Figures, millis, rounded
from ttdlike.persist.save import save
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

_STARTS = 5


def start_up(folder: Path) -> Figures:
    path = str(folder / "small.ttdlike")
    run_python("-m", "ttdlike", "new", "-o", path, "--size", "64")
    windowless = [run_python("-m", "ttdlike", "run", path) for _ in range(_STARTS)]
    windowed = [run_python("-m", __name__, "window", str(folder)) for _ in range(_STARTS)]
    return rounded(
        windowless_s=statistics.median(seconds for seconds, _ in windowless),
        first_frame_s=statistics.median(seconds for seconds, _ in windowed),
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


def run_python(*arguments: str) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE).stdout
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


def _window(folder: str) -> Figures:
    # The real start goes through the command line, and pays for its imports.
    import ttdlike.cli.main  # noqa: F401
    from ttdlike.app.loop import launch

    launch(None, [], Path(folder, "saves"))
    # Tidying up is no part of the wait for the first frame.
    os._exit(0)


if __name__ == "__main__":
    job, *given = sys.argv[1:]
    print(
        json.dumps(
            _make(*given) if job == "make" else (_load if job == "load" else _window)(*given)
        )
    )
