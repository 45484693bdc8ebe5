"""What a frame costs: of the map alone, and of the whole game as it is played."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.actors.passing_time import advance
from ttdlike.app.application import Application
from ttdlike.app.compiling import Compilation
from ttdlike.app.games import Game
from ttdlike.app.loop import FRAMES_PER_SECOND
from ttdlike.app.sound import Speaker
from ttdlike.cli.bench.timing import Figures, millis, rounded
from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.history import Undo
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.geometry.edges import STRAIGHTS
from ttdlike.packs.graphics.art import Art
from ttdlike.render.movers.in_view import vehicles_in_view
from ttdlike.render.raster.camera import Camera
from ttdlike.render.view import MapView
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.lookup import starting_view
from ttdlike.world.world import World

_SCREEN = 1920, 1080
_FRAMES, _FRAME_MILLIS = 120, 17
_FRAMES_PLAYED = 600

# A function that acts as the player before each frame, given that frame's number.
PlayerInput: TypeAlias = Callable[[Application, int], object]


def frame_cost(world: World, art: Art, zoom: float) -> Figures:
    screen, camera = pygame.Surface(_SCREEN, depth=32), Camera(_SCREEN, zoom)
    camera.look_at(world.tiles, starting_view(world))
    draw = partial(MapView(world, art).draw, screen, camera)
    Compilation().run()
    first, frames = millis(draw), []
    for _ in range(_FRAMES):
        advance(world, _FRAME_MILLIS)
        frames.append(millis(draw))
    return rounded(
        zoom=zoom,
        vehicles_in_view=len(vehicles_in_view(world, camera)),
        ms_per_frame=statistics.median(frames),
        ms_to_bake=first,
    )


def in_a_window(game: Game, folder: Path) -> Application:
    pygame.display.init()
    pygame.display.set_mode(_SCREEN)
    application = Application(game, folder / "bench", [], folder / "saves")
    Compilation().run()  # as the game does before it runs
    application.speaker = Speaker()
    application.settings.hints = False  # so that every run has the same windows open
    return application


def played(
    game: Game, folder: Path, player_input: PlayerInput, line: int = 0, frames: int = _FRAMES_PLAYED
) -> Figures:
    """Whole frames: input, simulation, sound, map and windows. A line's window may be open."""
    application, clock = in_a_window(game, folder), pygame.Clock()
    if line:
        application.session.desktop.open(LineWindow(application.session, line))

    def frame(number: int, elapsed: int) -> None:
        player_input(application, number)
        application.frame(elapsed)

    # As in the main loop, a slow frame leaves more game time for the next one to simulate.
    for _ in range(_FRAMES):
        application.frame(clock.tick(FRAMES_PER_SECOND))
    costs = [
        millis(partial(frame, number, clock.tick(FRAMES_PER_SECOND))) for number in range(frames)
    ]
    return rounded(
        mean_ms=statistics.mean(costs),
        p99_ms=float(np.percentile(costs, 99)),
        worst_ms=max(costs),
        vehicles_in_view=len(vehicles_in_view(game.world, application.session.camera)),
    )


def watched(game: Game, folder: Path, line: int) -> Figures:
    """With no input, for a whole month, so that its accounts and the town's turns are included."""
    return played(game, folder, lambda *_: None, line, MONTH_SECONDS * FRAMES_PER_SECOND)


def _pan(application: Application, number: int) -> None:
    """Pan round a square, at the speed of the arrow keys."""
    right, down = ((15, 0), (0, 15), (-15, 0), (0, -15))[number * 4 // _FRAMES_PLAYED]
    application.session.camera.pan(application.session.world.tiles, right, down)


def _zoom(application: Application, number: int) -> None:
    if number % 60 == 0:
        steps = (1, -1, -1, -1, -1, -1, 1, 1, 1, 1)
        application.session.camera.zoom_by(steps[number // 60], (_SCREEN[0] // 2, _SCREEN[1] // 2))


def _drag(application: Application, number: int) -> None:
    """Drag a wired road along the high street and back."""
    session, (x, y) = application.session, starting_view(application.session.world)
    if number == 0:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_3, mod=0))
    along = abs(number // 5 % 40 - 20) - 10 if number > 1 else -10
    point = tuple(map(round, session.camera.tile_centre(session.world.tiles, (x + along, y))))
    kind = pygame.MOUSEBUTTONDOWN if number == 1 else pygame.MOUSEMOTION
    pygame.event.post(pygame.Event(kind, pos=point, rel=(0, 0), button=pygame.BUTTON_LEFT))


def _edit(application: Application, number: int) -> None:
    """Once a second, build a branch of wire off the first line's route, or undo the last one."""
    session = application.session
    if number % 120 == 60:
        session.execute(Undo())
    elif number % 120 == 0:
        x, y = session.world.stops.tile(session.world.lines.stop_list(1)[1])
        branches: Iterator[BuildRoad] = (
            BuildRoad((x, y - n), (x + 1, y - n), "ELRD") for n in count(1)
        )
        session.execute(next(each for each in branches if _changes_roads(session.plan(each))))


def _changes_roads(plan: Plan | Refusal) -> bool:
    return isinstance(plan, Plan) and bool(plan.tiles)


def draw_a_line(application: Application, number: int) -> None:
    """Open the window for a new line, and once a second click the next stop across the screen."""
    session, (x, y) = application.session, starting_view(application.session.world)
    if number == 0:
        session.desktop.open(NewLineWindow(session))
    elif number % 60 == 0:
        tiles, along = session.world.tiles, number // 30 - 10
        near = ((x + along + across, y + down) for down in range(8) for across in range(2))
        streets = (at for at in near if tiles.road_at(at).pieces in STRAIGHTS)
        points = (tuple(map(round, session.camera.tile_centre(tiles, at))) for at in streets)
        point = next(each for each in points if not session.desktop.covers((each[0], each[1])))
        for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=point, rel=(0, 0), button=pygame.BUTTON_LEFT))


def _back_up(application: Application, number: int) -> None:
    if number % 120 == 0:
        application.autosaver.back_up()


PLAYER_INPUTS: dict[str, PlayerInput] = {
    "panning": _pan,
    "zooming": _zoom,
    "building": _drag,
    "rerouting": _edit,
    "autosaving": _back_up,
}
