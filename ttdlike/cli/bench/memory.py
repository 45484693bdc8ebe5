"""The memory of a long game in a window. It is measured in a process of its own."""

import json
import sys
from pathlib import Path

from ttdlike.app.games import open_game
from ttdlike.cli.bench.drawing import in_a_window
from ttdlike.cli.bench.processes import peak_megabytes, run_python
from ttdlike.cli.bench.timing import Figures, rounded
from ttdlike.folders import first_town
from ttdlike.geometry.projection import ZOOMS

_SECONDS_A_VIEW = 60
_FRAME_MILLIS, _MOST_FRAMES_A_VIEW = 17, 300


def long_game(folder: Path, hours: int = 3, minutes_an_hour: int = 60) -> Figures:
    given = map(str, (folder, hours, minutes_an_hour))
    return rounded(**json.loads(run_python("-m", __name__, *given)[1].splitlines()[-1]))


def _play(folder: Path, hours: int, minutes_an_hour: int) -> Figures:
    """Each minute, look at the next zoom until it is all drawn; town by town."""
    application, peaks = in_a_window(open_game(first_town()), folder), {}
    session, towns = application.session, application.session.world.towns
    for minute in range(hours * minutes_an_hour):
        town, zoom = divmod(minute, len(ZOOMS))
        session.camera.zoom = ZOOMS[zoom]
        session.camera.look_at(session.world.tiles, towns.tile(1 + town % (len(towns) - 1)))
        ends = session.world.millis + _SECONDS_A_VIEW * 1000
        for _ in range(_MOST_FRAMES_A_VIEW):
            application.frame(_FRAME_MILLIS)
            if session.view.is_complete:
                break
        # A dialog stops the clock.
        while session.desktop.modal:
            session.desktop.close_all()
        session.pass_time(ends - session.world.millis)
        peaks[f"hour_{minute // minutes_an_hour + 1}_mb"] = peak_megabytes()
    return peaks | {"game_seconds": session.world.second}


if __name__ == "__main__":
    print(json.dumps(_play(Path(sys.argv[1]), *map(int, sys.argv[2:]))))
