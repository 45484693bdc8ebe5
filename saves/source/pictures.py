"""The README's screenshot, and its animation of poles swinging through a curve."""

import os
import tempfile
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from ttdlike.actors.passing_time import advance
from ttdlike.app.application import Application
from ttdlike.app.games import open_game
from ttdlike.commands.land.demolish import Demolish
from ttdlike.folders import first_town
from ttdlike.geometry.scale import TILE
from ttdlike.queries.poses import Poses
from ttdlike.render.photograph import to_image
from ttdlike.render.raster.camera import Camera
from ttdlike.render.view import MapView
from ttdlike.ui.subjects import Subject
from ttdlike.world.world import World

_WINDOW, _CLIP = (1400, 780), (440, 260)
_JUNCTION, _LOOP = (87, 67), (87, 83)
_MOST_STEPS_WAITED = 6_000
_FRAMES, _FRAME_MILLIS = 170, 70


def draw(folder: Path) -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    pygame.font.init()
    _screenshot().save(folder / "screenshot.png", optimize=True)
    first, *rest = _animation()
    first.save(
        folder / "poles.gif", append_images=rest, save_all=True, duration=_FRAME_MILLIS, loop=0
    )


def _screenshot() -> Image.Image:
    screen = pygame.display.set_mode(_WINDOW)
    with tempfile.TemporaryDirectory() as home:
        application = Application(open_game(first_town()), None, [], Path(home, "saves"))
        session = application.session
        session.desktop.close_all()
        session.asked_for = Subject("vehicle", _wait_for_a_trolleybus(session.world, _JUNCTION, 6))
        session.world.events.clear()
        session.camera.zoom = 4.0
        session.look_at((_JUNCTION[0], _JUNCTION[1] - 1))
        session.view.draw(screen, session.camera)
        application.frame(0)
    return to_image(screen)


def _animation() -> list[Image.Image]:
    world, library, _ = open_game(first_town())
    # Trees would hide the loop.
    Demolish((_LOOP[0], _LOOP[1] + 1), (_LOOP[0] + 1, _LOOP[1] + 1)).execute(world)
    _wait_for_a_trolleybus(world, _LOOP, 17)
    view, camera = MapView(world, library.art()), Camera(_CLIP, 4.0)
    camera.look_at(world.tiles, _LOOP)
    surface, frames = pygame.Surface(_CLIP, depth=32), []
    for _frame in range(_FRAMES):
        view.draw(surface, camera)
        frames.append(to_image(surface))
        advance(world, _FRAME_MILLIS)
    # With one palette and no dither, only what moves is stored again.
    palette = frames[_FRAMES // 2].quantize(255)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def _wait_for_a_trolleybus(world: World, tile: tuple[int, int], metres: float) -> int:
    """Until a trolleybus bound for that tile has just come this near, and return it."""
    segments, vehicles = world.segments, world.vehicles
    for _ in range(_MOST_STEPS_WAITED):
        advance(world, 100)
        poses = Poses(world, vehicles.in_service())
        offset = np.add(tile, 0.5) * TILE - poses.position[:, :2]
        coming = (offset * poses.heading[:, :2]).sum(1) > 0
        rows = vehicles.path[poses.ids]
        crosses = (segments.x[rows] == tile[0]) & (segments.y[rows] == tile[1])
        found = poses.ids[crosses.any(1) & coming & (abs(np.hypot(*offset.T) - metres) < 1)]
        if len(found):
            return int(found[0])
    raise SystemExit(f"No trolleybus comes to {tile}.")
