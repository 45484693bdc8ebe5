"""The map window. A click on it goes there."""

from functools import partial

import numpy as np
import pygame

from ttdlike.geometry.edges import Tile
from ttdlike.language import english, tr, translatable
from ttdlike.persist.folder import path_for, unused_path
from ttdlike.render.overview import Colouring, map_point, overview, picture_point
from ttdlike.render.photograph import save_png, whole_map
from ttdlike.render.raster.colours import line_colour
from ttdlike.render.raster.sprite import silhouette, to_surface
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import alerting
from ttdlike.world.lookup import town_populations
from ttdlike.world.world import World

_SIZE = 384, 192
_TOWNS_NAMED = 8
_COLOURINGS: dict[Colouring, str] = {
    "roads": translatable("Roads"),
    "owners": translatable("Owners"),
    "wires": translatable("Wires"),
    "height": translatable("Height"),
    "lines": translatable("Lines"),
}


def _pictures(_: World) -> dict[tuple[tuple[int, int], Colouring], pygame.Surface]:
    return {}


class MapWindow(Window):
    home = (0.0, 1.0)
    title = translatable("Map")

    def __init__(self, session: Session) -> None:
        self._session = session
        self._area = pygame.Rect((0, 0), _SIZE)
        self._colouring: Colouring = "roads"

    def content(self) -> Widget:
        buttons: list[Widget] = [
            Button(
                tr(caption),
                name=f"map_{name}",
                compact=True,
                grow=True,
                active=name == self._colouring,
                action=partial(setattr, self, "_colouring", name),
            )
            for name, caption in _COLOURINGS.items()
        ]
        hint = tr("Save a picture of the whole map")
        buttons.append(
            Button("PNG", name="export_map", compact=True, tooltip=hint, action=self._export)
        )
        return Column(
            [Canvas(_SIZE, self._paint, name="overview", action=self._go), Row(buttons, gap=3)]
        )

    def _paint(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        session, world = self._session, self._session.world
        self._area = area
        key, pictures = (area.size, self._colouring), world.cached(_pictures)
        if key not in pictures:
            pictures[key] = self._picture(area.size)
        screen.blit(pictures[key], area)
        if middle := session.tile_in_the_middle():
            across, down = picture_point(world, middle)
            scale = area.width / (world.size * 64 * session.camera.zoom)
            seen = pygame.Rect(0, 0, *(max(5, side * scale) for side in session.camera.size))
            seen.center = (
                area.left + round(across * area.width),
                area.top + round(down * area.height),
            )
            pygame.draw.rect(screen, theme.TEXT, seen.clip(area), session.desktop.theme.px(1))

    def _picture(self, size: tuple[int, int]) -> pygame.Surface:
        world, look = self._session.world, self._session.desktop.theme
        picture, taken = to_surface(overview(world, size, self._colouring)), list[pygame.Rect]()

        def spot(tile: Tile) -> tuple[float, float]:
            across, down = picture_point(world, tile)
            return across * size[0], down * size[1]

        for line in (
            np.flatnonzero(world.lines.owner).tolist() if self._colouring == "lines" else ()
        ):
            if points := [spot(hop.lane.tile) for hop in loop_of(world, line)]:
                pygame.draw.lines(picture, line_colour(world, line), True, points, look.px(2))
        largest = np.argsort(-world.cached(town_populations)[1:])[:_TOWNS_NAMED] + 1
        for town in largest.tolist() if self._colouring == "roads" else ():
            text = look.text(world.towns.title(town), size=theme.SMALL, max_width=150)
            box = text.get_rect(midbottom=spot(world.towns.tile(town))).clamp(picture.get_rect())
            if box.collidelist(taken) < 0:
                taken.append(box)
                picture.blit(silhouette(text), box.move(1, 1))
                picture.blit(text, box)
        return picture

    def _export(self) -> None:
        session = self._session
        with alerting(session.desktop, tr("Not exported")):
            folder, art = path_for(session.host.saves, session.title).parent, session.library.art()
            path = unused_path(folder, english(f"{session.title} map"), ".png")
            world = session.world
            session.host.work(
                tr("Drawing the map"),
                lambda tell: save_png(whole_map(world, art, tell), path, world),
            )
            session.messages.notify(tr("Written to {path}", path=path))

    def _go(self) -> None:
        session, area = self._session, self._area
        u, v = session.desktop.pointer
        x, y = map_point(session.world, (u - area.left) / area.width, (v - area.top) / area.height)
        if session.world.tiles.contains(tile := (int(x // 1), int(y // 1))):
            session.look_at(tile)
