"""Marks that follow the ground: outlines, shaded tiles and routes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from ttdlike.arrays import Floats
from ttdlike.geometry.bundles import Bundles
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.slopes import CORNER_OFFSETS, Corners
from ttdlike.render.raster.sprite import without
from ttdlike.render.routes import STRIPE_PIXELS, nodes_of, projected
from ttdlike.sim.roads.network import Hop
from ttdlike.ui.kit.theme import ACTIVE, EDGE, TEXT, Colour
from ttdlike.ui.session import Session

_SHADE_ALPHA = 120


def is_on_screen(session: Session, tile: Tile) -> bool:
    camera, tiles = session.view.camera, session.world.tiles
    margin = 128 * camera.zoom
    view = pygame.Rect((0, 0), camera.size).inflate(margin, margin)
    return tiles.contains(tile) and view.collidepoint(camera.tile_centre(tiles, tile))


def shade_tile(screen: pygame.Surface, session: Session, tile: Tile, colour: Colour) -> None:
    """Colour the ground. On a road, spare what stands in front of it."""
    if not is_on_screen(session, tile):
        return
    corners = np.array([_corner(session, tile, number) for number in range(4)]).round()
    left_top = corners.min(0)
    patch = pygame.Surface((np.ptp(corners, axis=0) + 1).tolist(), pygame.SRCALPHA)
    pygame.draw.polygon(patch, (*colour, _SHADE_ALPHA), (corners - left_top).tolist())
    area, tiles = patch.get_rect(topleft=left_top.tolist()), session.world.tiles
    if tiles.road[tile]:
        patch = without(
            patch, session.view.depth.hidden(area, max(tiles.surface(tile)) * LEVEL + 1)
        )
    screen.blit(patch, area)


def outline_area(
    screen: pygame.Surface, session: Session, one: Tile, other: Tile, colour: Colour
) -> None:
    last = session.world.size - 1
    xs, ys = (
        range(max(0, min(a, b)), min(last, max(a, b)) + 1) for a, b in zip(one, other, strict=True)
    )
    # The sides are in edge order, so side n runs from each tile's corner n to the next.
    sides = (
        [(x, ys[0]) for x in xs],
        [(xs[-1], y) for y in ys],
        [(x, ys[-1]) for x in reversed(xs)],
        [(xs[0], y) for y in reversed(ys)],
    )
    points = [
        _corner(session, tile, corner % 4)
        for edge, side in enumerate(sides)
        for tile in side
        for corner in (edge, edge + 1)
    ]
    pygame.draw.lines(screen, colour, True, points, 2)


def outline_corners(
    screen: pygame.Surface, session: Session, tile: Tile, levels: Corners, colour: Colour
) -> None:
    points = [_corner(session, tile, number, levels) for number in range(4)]
    pygame.draw.aalines(screen, colour, True, points)


def draw_route(
    screen: pygame.Surface, session: Session, hops: Iterable[Hop], colour: Colour
) -> None:
    """Draw one route, such as a draft, over all else. `render.routes` draws the running lines."""
    camera = session.view.camera
    strands = [points - camera.origin for points in _strands_of(tuple(hops), camera.zoom)]
    draw_strokes(screen, strands, colour, round(STRIPE_PIXELS[camera.zoom]) + 1)


def draw_strokes(
    screen: pygame.Surface, strands: Sequence[Floats], colour: Colour, width: int
) -> None:
    """Smooth lines through points of the screen, edged so that they show on any ground."""
    view = screen.get_rect().inflate(4 * width, 4 * width)
    steps = [step for each in strands for step in pairwise(each.tolist()) if view.clipline(step)]
    for paint, pixels in ((EDGE, width + 5), (TEXT, width + 3), (colour, width)):
        for one, other in steps:
            pygame.draw.aaline(screen, paint, one, other, pixels)
            pygame.draw.aacircle(screen, paint, one, pixels * 0.45)
            pygame.draw.aacircle(screen, paint, other, pixels * 0.45)


@lru_cache(maxsize=16)
def _strands_of(hops: tuple[Hop, ...], zoom: float) -> list[Floats]:
    goes_round = hops and hops[-1].lane.after(hops[-1].shape) == hops[0].lane
    nodes = nodes_of([*hops, hops[0]] if goes_round else hops)
    return [projected(strand, zoom)[:, :2] for strand in Bundles({0: nodes}).strands_of(0)]


def _corner(
    session: Session, tile: Tile, number: int, levels: Corners | None = None
) -> tuple[float, float]:
    dx, dy = CORNER_OFFSETS[number]
    level = (levels or session.world.tiles.surface(tile))[number]
    return session.view.camera.to_screen(
        (tile[0] + dx) * TILE, (tile[1] + dy) * TILE, level * LEVEL
    )


def point_at(screen: pygame.Surface, session: Session, position: Sequence[float]) -> None:
    """Draw an arrow over something that moves."""
    x, y, z = position
    u, v = session.view.camera.to_screen(x, y, z + 7)
    size = session.desktop.theme.px(8)
    arrow = [(u, v), (u - size, v - 2 * size), (u + size, v - 2 * size)]
    pygame.draw.polygon(screen, ACTIVE, arrow)
    pygame.draw.aalines(screen, EDGE, True, arrow)
