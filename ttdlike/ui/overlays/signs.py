"""Words over the map: names, gaps in lines, money, and notices."""

from functools import partial
from itertools import accumulate

import numpy as np
import pygame

from ttdlike.geometry.projection import project
from ttdlike.geometry.scale import TILE
from ttdlike.language import number, tr, translatable
from ttdlike.queries.lines.health import problems_of
from ttdlike.queries.stop_ranks import stops_by_importance
from ttdlike.render.credit import credit_of
from ttdlike.render.raster.colours import owner_colour
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.placing import Signboard
from ttdlike.ui.kit.widgets import Action, shortened
from ttdlike.ui.overlays.map_views import label_layer
from ttdlike.ui.overlays.marks import is_on_screen, shade_tile
from ttdlike.ui.overlays.street_signs import draw_street_signs
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.game.tutorial import TutorialWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.lookup import town_populations
from ttdlike.world.state.tiles import MAX_COMPANY
from ttdlike.world.world import World

_EVERY_STOP_NAMED_ZOOM = 1.0
_CREDIT_WIDTH = 400
# Further out, each box of this size on the screen names only its most important stop.
_ROOM_FOR_A_NAME = 190, 84
_PLATE_PERCENT, _LONGEST_FIRM = 60, 14  # dark enough for white letters
_FIRST_STEP = translatable(
    "Press {key}, or the New line button above, then click along a street to place stops."
)


class _KeptNames:
    def __init__(self, _: World) -> None:
        self.setting: object = None
        self.signs: list[pygame.Rect] = []
        self.faces: list[tuple[pygame.Surface, theme.Colour]] = []
        self.subjects: list[tuple[pygame.Rect, Subject]] = []


def draw_signs(board: Signboard, session: Session, by_turns: bool) -> None:
    """Draw the signs in order of importance, since the first have their choice of the room.

    By turns, the names may be up to a step behind the game.
    """
    session.warnings.clear()
    session.signs.clear()
    _draw_notices(board, session)
    if credit := credit_of(session.world):
        text = session.desktop.theme.text(credit, theme.QUIET, theme.SMALL, max_width=_CREDIT_WIDTH)
        board.put(text, theme.EDGE, essential=True, bottomright=session.desktop.size)
    if session.desktop.modal:
        return
    _draw_gaps(board, session)
    if session.layer:
        label_layer(board, session.world, session.view.camera, session.desktop.theme, session.layer)
    _draw_kept_names(board, session, by_turns)
    look = session.desktop.theme
    for message in session.messages.floating:
        if message.tile and is_on_screen(session, message.tile):
            u, v = session.view.camera.tile_centre(session.world.tiles, message.tile)
            text = look.text(message.text, message.colour)
            board.put(text, theme.EDGE, midbottom=(u, v - look.px(message.rise)))


def shade_gaps(screen: pygame.Surface, session: Session) -> None:
    world, shown = session.world, session.desktop.find(LineWindow)
    for line, problem in problems_of(world, session.company).items():
        # An open line's window shows the wire that it offers there instead.
        if not (shown and shown.line == line and problem.lack):
            for tile in problem.tiles:
                shade_tile(screen, session, tile, theme.ALARM)


def _draw_notices(board: Signboard, session: Session) -> None:
    look, (width, height) = session.desktop.theme, session.desktop.size
    tool, scale = session.tool, session.world.setup.scale
    hint = tr(tool.hint, scale=scale) if tool else _first_step(session)
    signs: list[tuple[str, theme.Colour, Action | None]] = [(hint, theme.TITLE, None)] * bool(hint)
    for notice in reversed(session.messages.notices):
        signs.append(
            (notice.text, notice.colour, notice.tile and partial(session.look_at, notice.tile))
        )
    bottom = height - look.px(64)
    left, right = _gap_between_windows(session, bottom)
    for text, colour, action in signs:
        image = look.text(text, wrap=min(720, round((right - left) / look.scale) - 24))
        sign = board.put(image, colour, essential=True, midbottom=(width // 2, bottom))
        # An alarm with no room anywhere matters more than what it would cover.
        if not sign and colour == theme.ALARM:
            sign = board.put_on_top(image, colour, midbottom=(width // 2, bottom))
        bottom = min(bottom, sign.top - 4) if sign else bottom
        session.warnings += [(sign, action)] if sign and action else []


def _gap_between_windows(session: Session, bottom: int) -> tuple[int, int]:
    """The left and right of the widest gap between windows, just above a row of the screen.

    If that gap is too narrow, the answer is the whole width of the screen.
    """
    look, width = session.desktop.theme, session.desktop.size[0]
    band = pygame.Rect(0, bottom - look.px(80), width, look.px(80))
    rects = sorted(band.collideobjectsall(session.desktop.rects()), key=lambda rect: rect.left)
    lefts = accumulate((rect.right for rect in rects), max, initial=0)
    gaps = zip(lefts, [*(rect.left for rect in rects), width], strict=True)
    left, right = max(gaps, key=lambda gap: gap[1] - gap[0])
    return (left, right) if right - left > look.px(240) else (0, width)


def _first_step(session: Session) -> str:
    world, company = session.world, session.company
    begun = company in world.lines.owner or world.companies.bankrupt[company] or world.setup.sandbox
    guided = session.desktop.find(TutorialWindow)
    return "" if begun or guided else tr(_FIRST_STEP, key=session.key_of("new_line"))


def _draw_gaps(board: Signboard, session: Session) -> None:
    world, look = session.world, session.desktop.theme
    for line, problem in problems_of(world, session.company).items():
        if problem.tiles:
            text = look.text(problem.headline_for(world.lines.title(line)))
            anchor = session.view.camera.tile_centre(world.tiles, problem.tiles[0])
            if sign := board.put(text, theme.ALARM, midtop=anchor):
                session.warnings.append((sign, partial(session.go_to_problem, line)))


def _draw_kept_names(board: Signboard, session: Session, by_turns: bool) -> None:
    """Finding room for the names is slow, and it changes only if they or what is round them do."""
    kept, camera, first = session.world.cached(_KeptNames), session.view.camera, len(board.signs)
    # They are read again between steps, when a frame has time to spare.
    step = (session.world.millis + STEP_MILLIS // 10) // STEP_MILLIS
    setting = step, camera.origin, camera.zoom, session.desktop.rects(), list(board.signs)
    if by_turns and setting == kept.setting:
        board.signs += kept.signs
        board.faces += kept.faces
        session.signs += kept.subjects
        return
    _draw_names(board, session)
    draw_street_signs(board, session)
    kept.setting, kept.subjects = setting, list(session.signs)
    kept.signs, kept.faces = board.signs[first:], board.faces[first:]


def _draw_names(board: Signboard, session: Session) -> None:
    world, camera, look = session.world, session.view.camera, session.desktop.theme
    stops, towns, height = world.stops, world.towns, world.tiles.height

    def put(
        text: pygame.Surface, colour: theme.Colour, anchor: tuple[float, float], subject: Subject
    ) -> None:
        # A name that had moved out from under a window would seem to be that of somewhere else.
        shown = pygame.Rect(anchor, (1, 1)).collidelist(windows) < 0
        if shown and (sign := board.put(text, colour, midbottom=anchor)):
            session.signs.append((sign, subject))

    windows = session.desktop.rects()
    if camera.zoom >= _EVERY_STOP_NAMED_ZOOM:
        waiting = waiting_at_stops(world)
        seen = camera.sees(stops.x, stops.y, height[stops.x, stops.y])
        for stop in np.flatnonzero(seen & (stops.owner != 0)).tolist():
            name, plate = _stop_sign(session, stop)
            name += f"  {waiting[stop]}" if waiting[stop] else ""
            anchor = camera.tile_centre(world.tiles, stops.tile(stop), above=13)
            put(look.text(name, size=theme.SMALL), plate, anchor, Subject("stop", stop))
    seen = camera.sees(towns.x, towns.y, height[towns.x, towns.y])
    for town in (np.flatnonzero(seen[1:]) + 1).tolist():
        name = f"{towns.title(town)}  ({number(world.cached(town_populations).item(town))})"
        anchor = camera.tile_centre(world.tiles, towns.tile(town), above=34)
        put(look.text(name), theme.EDGE, anchor, Subject("town", town))
    if camera.zoom < _EVERY_STOP_NAMED_ZOOM:
        _draw_chief_stop_names(board, session)


def _stop_sign(session: Session, stop: int) -> tuple[str, theme.Colour]:
    """Another company's stop has a plate of its colour, and says whose it is."""
    world, owner = session.world, session.world.stops.owner.item(stop)
    if owner == session.company or owner > MAX_COMPANY:
        return world.stops.title(stop), theme.TITLE
    red, green, blue = (part * _PLATE_PERCENT // 100 for part in owner_colour(owner))
    firm = shortened(world.companies.title(owner), _LONGEST_FIRM)
    return f"{world.stops.title(stop)} ({firm})", (red, green, blue)


def _draw_chief_stop_names(board: Signboard, session: Session) -> None:
    """A name that has no room just above its stop is left out, since the stops are so close."""
    world, camera, look = session.world, session.view.camera, session.desktop.theme
    ranked = world.cached(stops_by_importance)
    x, y = world.stops.x[ranked], world.stops.y[ranked]
    # The boxes are fixed to the map, so that a pan does not change which stops are named.
    u, v = project(x * TILE, y * TILE, 0.0 * x, camera.zoom)
    width, height = map(look.px, _ROOM_FOR_A_NAME)
    firsts = np.sort(np.unique(u // width * 1e6 + v // height, return_index=True)[1])
    seen = camera.sees(x, y, world.tiles.height[x, y])
    screen, taken = pygame.Rect((0, 0), camera.size), session.desktop.rects() + board.signs
    for stop in ranked[firsts[seen[firsts]]].tolist():
        name, plate = _stop_sign(session, stop)
        text = look.text(name, size=theme.SMALL)
        across, down = camera.tile_centre(world.tiles, world.stops.tile(stop))
        sign = look.sign_round(text).move_to(midbottom=(across, down - look.px(7)))
        if screen.contains(sign) and sign.inflate(look.px(24), look.px(16)).collidelist(taken) < 0:
            taken.append(board.put_on_top(text, plate, center=sign.center))
            session.signs.append((sign, Subject("stop", stop)))
