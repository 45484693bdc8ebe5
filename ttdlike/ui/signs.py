"""Words over the map: names, gaps in lines, money, and notices."""

import numpy as np
import pygame

from ttdlike.render.sprite import colour_of
from ttdlike.sim.boarding import waiting_at_stops
from ttdlike.sim.survey import Circuit, Problem, survey
from ttdlike.ui.kit import theme
from ttdlike.ui.map_views import draw_layer
from ttdlike.ui.marks import draw_route, is_on_screen, outline_area, shade_tile
from ttdlike.ui.session import Session, Subject
from ttdlike.ui.windows.details import Details
from ttdlike.ui.windows.line import LineWindow
from ttdlike.ui.windows.new_line import NewLineWindow
from ttdlike.world.lookup import lines_of, town_populations

_STOP_NAME_ZOOM = 1.0
_FIRST_STEP = "Press L, or the New line button above, then click along a street to place stops."


def draw_signs(screen: pygame.Surface, session: Session) -> None:
    if session.layer:
        draw_layer(screen, session.world, session.camera, session.desktop.theme, session.layer)
    for window in session.desktop.windows:
        if isinstance(window, Details):
            window.mark(screen)
    _draw_lines(screen, session)
    _draw_names(screen, session)
    look = session.desktop.theme
    for message in session.floating:
        if message.tile and is_on_screen(session, message.tile):
            u, v = session.camera.tile_centre(session.world.tiles, message.tile)
            text = look.text(message.text, message.colour)
            look.sign(screen, text, theme.EDGE, midbottom=(u, v - look.px(message.rise)))


def draw_notices(screen: pygame.Surface, session: Session) -> None:
    look = session.desktop.theme
    hint = (
        session.tool.hint
        if session.tool
        else ""
        if session.company in session.world.lines.owner
        or session.world.companies.bankrupt[session.company]
        else _FIRST_STEP
    )
    notices = [(notice.text, notice.colour) for notice in reversed(session.notices)]
    bottom = screen.height - look.px(64)
    for text, colour in ([(hint, theme.TITLE)] if hint else []) + notices:
        image = look.text(text, wrap=720)
        bottom = look.sign(screen, image, colour, midbottom=(screen.width // 2, bottom)).top - 4


def _draw_lines(screen: pygame.Surface, session: Session) -> None:
    world, desktop = session.world, session.desktop
    shown = desktop.find(LineWindow)
    for line in lines_of(world, session.company):
        found = survey(world, line)
        if isinstance(found, Circuit) and shown and shown.line == line:
            draw_route(screen, session, found.loop, colour_of(line))
        if isinstance(found, Problem) and found.tiles:
            for tile in found.tiles:
                shade_tile(screen, session, tile, theme.ALARM)
            text = desktop.theme.text(f"Line {line}: no {found.lack or 'way on'}")
            place = session.camera.tile_centre(world.tiles, found.tiles[0])
            desktop.theme.sign(screen, text, theme.ALARM, midtop=place)
    if draft := desktop.find(NewLineWindow):
        for tile in map(world.stops.tile, draft.stops):
            outline_area(screen, session, tile, tile, theme.ACTIVE)


def _draw_names(screen: pygame.Surface, session: Session) -> None:
    world, camera, look = session.world, session.camera, session.desktop.theme
    stops, towns, height = world.stops, world.towns, world.tiles.height
    session.signs.clear()
    if camera.zoom >= _STOP_NAME_ZOOM:
        waiting = waiting_at_stops(world)
        seen = camera.sees(stops.x, stops.y, height[stops.x, stops.y])
        for stop in np.flatnonzero(seen & (stops.owner != 0)).tolist():
            name = stops.title(stop) + (f"  {waiting[stop]}" if waiting[stop] else "")
            place = camera.tile_centre(world.tiles, stops.tile(stop), above=13)
            sign = look.sign(
                screen, look.text(name, size=theme.SMALL), theme.TITLE, midbottom=place
            )
            session.signs.append((sign, Subject("stop", stop)))
    seen = camera.sees(towns.x, towns.y, height[towns.x, towns.y])
    for town in (np.flatnonzero(seen[1:]) + 1).tolist():
        name = f"{towns.title(town)}  ({world.cached(town_populations)[town]:,})"
        place = camera.tile_centre(world.tiles, towns.tile(town), above=34)
        sign = look.sign(screen, look.text(name), theme.EDGE, midbottom=place)
        session.signs.append((sign, Subject("town", town)))
