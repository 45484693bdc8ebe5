"""What a tool would do, drawn on the map with its price or its refusal."""

from typing import Protocol, runtime_checkable

import numpy as np
import pygame

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.land.shape_land import LevelLand, LowerLand, RaiseLand
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.language import tr
from ttdlike.render.scene.looks import Look, planned_look
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.placing import Signboard
from ttdlike.ui.overlays.marks import is_on_screen, outline_area, outline_corners, shade_tile
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, tile_of
from ttdlike.world.spans import Span
from ttdlike.world.state.tiles import Cover, Road

_GHOST_ALPHA = 190
_MOST_TILES_DRAWN = 600
_NEW_WIRE = (255, 226, 120)


@runtime_checkable
class _Drag(Protocol):
    @property
    def start(self) -> Tile: ...
    @property
    def end(self) -> Tile: ...


def draw_ghost(
    screen: pygame.Surface, board: Signboard, session: Session, start: GroundPoint, end: GroundPoint
) -> None:
    assert session.tool is not None
    command = session.tool.command(session, start, end)
    plan = session.plan(command) if command else None
    refused = isinstance(plan, Refusal)
    if isinstance(plan, Plan):
        draw_plan(screen, session, plan, destructive=isinstance(command, Demolish | RemoveRoad))
    for one, other in _extent(command, tile_of(end)):
        outline_area(screen, session, one, other, theme.BAD if refused else theme.TEXT)
    if isinstance(plan, Refusal) and plan.tile:
        shade_tile(screen, session, plan.tile, theme.ALARM)

    if text := session.tool.caption(session, end) or _verdict(plan):
        look, (x, y) = session.desktop.theme, session.desktop.pointer
        colour, corner = theme.ALARM if refused else theme.PANEL, (x + look.px(18), y + look.px(20))
        board.put(look.text(text, wrap=260), colour, essential=True, topleft=corner)


def _verdict(plan: Plan | Refusal | None) -> str:
    if isinstance(plan, Plan):
        price = money_text(plan.cost) if plan.tiles else tr("Nothing to change") * (not plan.then)
        return "\n".join(filter(None, [price, *plan.side_effects[:4]]))
    return plan.reason if plan else ""


def _extent(command: Command | None, under_pointer: Tile) -> list[tuple[Tile, Tile]]:
    if isinstance(command, BuildRoad) and command.via and command.via != command.end:
        return [(command.start, command.via), (command.via, command.end)]
    if isinstance(command, LevelLand | LowerLand | RaiseLand):
        return []  # The land tools work on corners.
    if isinstance(command, _Drag):
        return [(command.start, command.end)]
    tile = command.at if isinstance(command, BuildStop) else under_pointer
    return [(tile, tile)]


def draw_plan(
    screen: pygame.Surface, session: Session, plan: Plan, destructive: bool = False
) -> None:
    world = session.world
    shown = [tile for tile in sorted(plan.tiles, key=sum) if is_on_screen(session, tile)]
    decks = _planned_decks(plan)
    for tile in shown[:_MOST_TILES_DRAWN]:
        if plan.heights:
            outline_corners(screen, session, tile, plan.corners(tile), theme.ACTIVE)
        elif deck := decks.get(tile):
            look = planned_look(world, tile, plan.state(deck.start), deck)
            _draw_tile(screen, session, tile, look, wires=_rebuilds(plan, deck.start))
        elif destructive or plan.tiles[tile] == world.tiles.get(tile):
            shade_tile(screen, session, tile, theme.ACTIVE)
        else:
            look = planned_look(world, tile, plan.tiles[tile])._replace(design=_shelter(plan))
            _draw_tile(screen, session, tile, look, wires=_rebuilds(plan, tile))


def _shelter(plan: Plan) -> int:
    """The shelter of the stop that a plan builds."""
    return next((edit.values["shelter"] for edit in plan.rows if "shelter" in edit.values), 0)


def _rebuilds(plan: Plan, tile: Tile) -> bool:
    """Whether more than a tile's traffic rules would change."""
    old = plan.world.tiles.get(tile)
    return plan.state(tile)._replace(regulation=old.regulation) != old


def _planned_decks(plan: Plan) -> dict[Tile, Span]:
    bridges = [
        Span.from_end(tile, state, plan.corners(tile))
        for tile, state in plan.tiles.items()
        if state.cover == Cover.BRIDGE and state != plan.world.tiles.get(tile)
    ]
    return {tile: bridge for bridge in bridges for tile in bridge.inner_tiles}


def _draw_tile(
    screen: pygame.Surface, session: Session, tile: Tile, look: Look, wires: bool
) -> None:
    world, camera = session.world, session.view.camera
    if (road := Road.unpack(look.road)).type >= len(world.road_types):
        # The type is a mix of road and track that does not exist until it is built.
        look = look._replace(road=road._replace(type=session.road_type).pack())
    parts = session.view.chunks.scenery[camera.zoom].parts(look)
    origin = tile[0] * TILE, tile[1] * TILE, min(world.tiles.corners(tile)) * LEVEL
    u, v = camera.to_screen(*origin)
    for sprite in [*parts.flat, *(sprite for sprite, _ in parts.standing + parts.hanging)]:
        faint = sprite.surface.copy()
        faint.set_alpha(_GHOST_ALPHA)
        screen.blit(faint, (round(u) + sprite.left, round(v) + sprite.top))
    if wires and parts.wires is not None:
        x, y, z = np.moveaxis(parts.wires + origin, -1, 0)
        for one, other in np.stack(camera.to_screen(x, y, z), -1).tolist():
            pygame.draw.aaline(screen, _NEW_WIRE, one, other)
