"""A journey's legs, as rows of a window and as strokes on the map."""

from collections.abc import Sequence

import numpy as np
import pygame

from ttdlike.language import tr
from ttdlike.queries.travel.journeys import Leg, hops_of
from ttdlike.render.raster.colours import line_colour
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget, shortened
from ttdlike.ui.overlays.marks import draw_route
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject

_TIME_WIDTH = 72
_PIXELS_A_FOOTSTEP, _MOST_FOOTSTEPS = 11, 200


def leg_row(
    session: Session, legs: Sequence[Leg], number: int, width: int, now: int = -1
) -> Widget:
    """The leg numbered `now` is marked as the present one."""
    world, leg, room = session.world, legs[number], width - _TIME_WIDTH - 50
    ink = theme.ACTIVE if number == now else theme.TEXT
    if leg.by == "walk":
        next_stop = legs[number + 1].board if number + 1 < len(legs) else 0
        text = (
            tr("Walk to {stop}", stop=world.stops.title(next_stop))
            if next_stop
            else tr("Walk to the door")
        )
        swatch, parts = None, list[Widget]([Label(text, ink, max_width=room)])
    else:
        line, stop = shortened(world.lines.title(leg.line), 14), world.stops.title(leg.alight)
        text = (
            tr("{line} to {stop}", line=line, stop=stop)
            if leg.line
            else tr("Ride to {stop}", stop=stop)
        )
        swatch, parts = theme.QUIET, [Label(text, ink, max_width=room)]
        if leg.line:
            ride = link(text, session.opener(Subject("line", leg.line)), f"ride_{number}")
            ride.max_width, ride.grow, ride.active = room, False, number == now
            wait = tr("with a wait of {time}", time=wording.duration(leg.wait_seconds))
            swatch = line_colour(world, leg.line)
            parts = [ride, Label(wait, theme.QUIET, theme.SMALL)]
    time = Label(wording.duration(leg.seconds), ink, theme.SMALL, width=_TIME_WIDTH)
    return Row(
        [Row([], width=8, fill=swatch), Column(parts, gap=2, grow=True), time],
        name="present_leg" if number == now else f"leg_{number}",
    )


def draw_legs(screen: pygame.Surface, session: Session, legs: Sequence[Leg]) -> None:
    world, look = session.world, session.desktop.theme
    for leg in legs:
        if hops := hops_of(world, leg):
            draw_route(screen, session, hops, line_colour(world, leg.line))
    for leg in legs:
        start, end = (
            session.view.camera.tile_centre(world.tiles, at) for at in (leg.start, leg.end)
        )
        dots, radius = [start, end], look.px(6)
        if leg.by == "walk":
            steps = int(np.hypot(*np.subtract(end, start)) / look.px(_PIXELS_A_FOOTSTEP))
            dots = np.linspace(start, end, min(steps, _MOST_FOOTSTEPS) + 2).tolist()
            radius = look.px(3)
        for dot in dots:
            pygame.draw.aacircle(screen, theme.EDGE, dot, radius + 2)
            pygame.draw.aacircle(screen, theme.TEXT, dot, radius)
