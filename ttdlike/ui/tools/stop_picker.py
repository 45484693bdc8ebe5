"""The tool for clicking a line's stops."""

from collections.abc import Callable

import pygame

from ttdlike.commands.command import Command
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.geometry.edges import STRAIGHTS, Tile
from ttdlike.language import tr, translatable
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, nearest_road, tile_of
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.state.tiles import Cover


class StopPicker(Tool):
    """Picks stops. A click on plain road builds the stop first, and Shift picks a waypoint."""

    name = "pick_stops"
    aims_at_stops = True
    hint = translatable(
        "Click stops in order, or road to build one. "
        "People walk up to {scale.sure_walk} tiles to one. "
        "Shift-click for a waypoint."
    )

    def __init__(
        self, picked: Callable[[int], object], via: Callable[[Tile], object], goods: bool = False
    ) -> None:
        self._picked, self._via, self.goods = picked, via, goods

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command | None:
        if means_a_waypoint() or stop_at(session, end):
            return None
        return BuildStop(_meant(session, end), self.goods)

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        super().use(session, start, end)
        if means_a_waypoint():
            if tile := nearest_road(session.world, end):
                self._via(tile)
        elif stop := stop_at(session, end):
            self._picked(stop)

    def caption(self, session: Session, at: GroundPoint) -> str:
        if means_a_waypoint():
            return (
                tr("Go by this street")
                if nearest_road(session.world, at)
                else tr("Point at a street")
            )
        stop = stop_at(session, at)
        return tr("Add {stop}", stop=session.world.stops.title(stop)) if stop else ""


def stop_at(session: Session, point: GroundPoint) -> int:
    return session.world.cached(stops_by_tile).get(_meant(session, point), 0)


def _meant(session: Session, point: GroundPoint) -> Tile:
    tiles = session.world.tiles

    def could_be_a_stop(tile: Tile) -> bool:
        return tiles.road_at(tile).pieces in STRAIGHTS or tiles.cover.item(tile) == Cover.STOP

    return nearest_road(session.world, point, could_be_a_stop) or tile_of(point)


def means_a_waypoint() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
