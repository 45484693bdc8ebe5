"""The programs that the game is measured against, and how the peers' scripts are asked."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from ttdlike.cli.bench.timing import Figures
from ttdlike.errors import GameError

_SUMO_PROGRAMS = "sumo", "netgenerate"


class Peers(NamedTuple):
    openttd: Path | None = None  # a script that measures it
    sumo: Path | None = None  # likewise
    baseline: Path | None = None  # an earlier release's executable
    osm: tuple[Path, ...] = ()  # real cities to import

    def check(self) -> None:
        """Find what is missing now, rather than many minutes into the run."""
        for path in filter(None, (self.openttd, self.sumo, self.baseline, *self.osm)):
            if not path.is_file():
                raise GameError(f"{path}: there is no such file")
        if self.baseline and not os.access(self.baseline, os.X_OK):
            raise GameError(f"{self.baseline}: it is not executable")
        if self.sumo and (missing := [name for name in _SUMO_PROGRAMS if not shutil.which(name)]):
            raise GameError(
                f"{self.sumo} needs {' and '.join(missing)} on the PATH (pip install eclipse-sumo)"
            )


def ask(script: Path | None, *arguments: str, needing: tuple[str, ...] = ()) -> Figures:
    """The figures that a script prints, or none if there is no script."""
    if not script:
        return {}
    done = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)
    try:
        figures = dict(json.loads(done.stdout))
    except (ValueError, TypeError):
        raise GameError(f"{script}: {last_line(done.stderr) or 'it printed no figures'}") from None
    if missing := [name for name in needing if not isinstance(figures.get(name), int | float)]:
        raise GameError(f"{script}: it printed no figure for {', '.join(missing)}")
    return figures


def last_line(errors: str) -> str:
    return errors.strip().rpartition("\n")[2]
