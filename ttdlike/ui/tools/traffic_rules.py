"""The tools for junctions, bus lanes and transit-only streets."""

import pygame

from ttdlike.commands.command import Command
from ttdlike.commands.roads.set_access import AccessName, SetAccess
from ttdlike.geometry.edges import Tile, is_junction
from ttdlike.language import tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.overlays.marks import outline_area
from ttdlike.ui.rule_wording import control_text
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.tools.construction import straight_drag
from ttdlike.ui.tools.tool import GroundPoint, Tool, nearest_road, tile_of
from ttdlike.world.world import World

_NO_JUNCTION = translatable("Choose a tile where roads meet.")


class JunctionTool(Tool):
    name = "junction"
    hint = translatable("Click a junction to see its queues, and to give it priority or signals.")

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        if tile := _junction_near(session.world, end):
            session.asked_for = Subject("junction", session.world.place_of(tile))
        else:
            session.messages.notify(tr(_NO_JUNCTION), theme.ALARM, tile_of(end))

    def mark(self, screen: pygame.Surface, session: Session, at: GroundPoint) -> None:
        if tile := _junction_near(session.world, at):
            outline_area(screen, session, tile, tile, theme.ACTIVE)

    def caption(self, session: Session, at: GroundPoint) -> str:
        tile = _junction_near(session.world, at)
        return control_text(session.world, tile) if tile else tr(_NO_JUNCTION)


class AccessTool(Tool):
    def __init__(self, name: str, access: AccessName, hint: str) -> None:
        self.name, self._access, self.hint = name, access, hint

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        tiles, first = session.world.tiles, nearest_road(session.world, start) or tile_of(start)
        last = first if tile_of(start) == tile_of(end) else straight_drag(first, end)
        # A drag that overshoots the street was meant to go to its end.
        while last != first and not tiles.road[last]:
            last = _step(last[0], first[0]), _step(last[1], first[1])
        return SetAccess(first, last, self._access, widen=True)


def _step(at: int, towards: int) -> int:
    return at + (towards > at) - (towards < at)


def _junction_near(world: World, point: GroundPoint) -> Tile | None:
    return nearest_road(world, point, lambda tile: is_junction(world.tiles.road_at(tile).pieces))
