"""Words over the map: names, gaps in lines, money, and notices."""

from functools import partial
from itertools import accumulate

import numpy as np
import pygame

from ttdlike.sim.boarding import waiting_at_stops
from ttdlike.sim.troubles import trouble_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action
from ttdlike.ui.map_views import draw_layer
from ttdlike.ui.marks import is_on_screen, shade_tile
from ttdlike.ui.session import Session, Subject
from ttdlike.ui.windows.line import LineWindow
from ttdlike.ui.windows.tutorial import TutorialWindow
from ttdlike.world.lookup import lines_of, town_populations

_STOP_NAME_ZOOM = 1.0
_FIRST_STEP = "Press {}, or the New line button above, then click along a street to place stops."


def draw_signs(screen: pygame.Surface, session: Session) -> None:
    session.warnings.clear()
    taken: list[pygame.Rect] = []
    if session.layer:
        draw_layer(
            screen, session.world, session.camera, session.desktop.theme, session.layer, taken
        )
    for window in session.desktop.windows:
        window.mark(screen)
    _draw_gaps(screen, session, taken)
    _draw_names(screen, session, taken)
    look = session.desktop.theme
    for message in session.floating:
        if message.tile and is_on_screen(session, message.tile):
            u, v = session.camera.tile_centre(session.world.tiles, message.tile)
            text = look.text(message.text, message.colour)
            look.sign(screen, text, theme.EDGE, taken, midbottom=(u, v - look.px(message.rise)))


def draw_notices(screen: pygame.Surface, session: Session) -> None:
    look = session.desktop.theme
    hint = session.tool.hint if session.tool else _first_step(session)
    signs: list[tuple[str, theme.Colour, Action | None]] = [(hint, theme.TITLE, None)] * bool(hint)
    for notice in reversed(session.notices):
        signs.append(
            (notice.text, notice.colour, notice.tile and partial(session.look_at, notice.tile))
        )
    bottom = screen.height - look.px(64)
    left, right = _gap_between_windows(session, bottom)
    for text, colour, action in signs:
        image = look.text(text, wrap=min(720, round((right - left) / look.scale) - 24))
        place = image.get_rect(centerx=screen.width // 2).inflate(look.px(20), 0)
        middle = place.clamp((left, 0, right - left, screen.height)).centerx
        sign = look.sign(screen, image, colour, midbottom=(middle, bottom))
        bottom = sign.top - 4
        session.warnings += [(sign, action)] if action else []


def _gap_between_windows(session: Session, bottom: int) -> tuple[int, int]:
    """Its left and right, just above this row of the screen. All of it, if that is too narrow."""
    look, width = session.desktop.theme, session.desktop.size[0]
    band = pygame.Rect(0, bottom - look.px(80), width, look.px(80))
    rects = sorted(
        (t.rect for t in session.desktop.trees() if t.rect.colliderect(band)), key=lambda r: r.left
    )
    lefts = accumulate((rect.right for rect in rects), max, initial=0)
    gaps = zip(lefts, [*(rect.left for rect in rects), width], strict=True)
    left, right = max(gaps, key=lambda gap: gap[1] - gap[0])
    return (left, right) if right - left > look.px(240) else (0, width)


def _first_step(session: Session) -> str:
    world, company = session.world, session.company
    begun = company in world.lines.owner or world.companies.bankrupt[company] or world.setup.sandbox
    guided = session.desktop.find(TutorialWindow)
    return "" if begun or guided else _FIRST_STEP.format(session.key_of("new_line"))


def _draw_gaps(screen: pygame.Surface, session: Session, taken: list[pygame.Rect]) -> None:
    world, look, shown = session.world, session.desktop.theme, session.desktop.find(LineWindow)
    for line in lines_of(world, session.company):
        if (problem := trouble_of(world, line)) and problem.tiles:
            for tile in (
                problem.tiles if not (shown and shown.line == line and problem.lack) else ()
            ):
                shade_tile(screen, session, tile, theme.ALARM)
            text = look.text(f"Line {line} {problem.headline}")
            place = session.camera.tile_centre(world.tiles, problem.tiles[0])
            sign = look.sign(screen, text, theme.ALARM, taken, midtop=place)
            session.warnings.append((sign, partial(session.go_to_trouble, line)))


def _draw_names(screen: pygame.Surface, session: Session, taken: list[pygame.Rect]) -> None:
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
                screen, look.text(name, size=theme.SMALL), theme.TITLE, taken, midbottom=place
            )
            session.signs.append((sign, Subject("stop", stop)))
    seen = camera.sees(towns.x, towns.y, height[towns.x, towns.y])
    for town in (np.flatnonzero(seen[1:]) + 1).tolist():
        name = f"{towns.title(town)}  ({world.cached(town_populations)[town]:,})"
        place = camera.tile_centre(world.tiles, towns.tile(town), above=34)
        sign = look.sign(screen, look.text(name), theme.EDGE, taken, midbottom=place)
        session.signs.append((sign, Subject("town", town)))
