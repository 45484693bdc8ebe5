"""The tool for clicking a line's stops."""

import math
from collections.abc import Callable

from ttdlike.commands.command import Command
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.content.travel import SURE_WALK_TILES
from ttdlike.geometry.edges import EDGES, STRAIGHTS, Tile, neighbour
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.tiles import Cover


class StopPicker(Tool):
    """A click on plain road builds the stop first."""

    name = "pick_stops"
    aims_at_stops = True
    hint = (
        "Click stops in order, or straight road to build one there. "
        f"People walk up to {SURE_WALK_TILES} tiles to a stop."
    )

    def __init__(self, picked: Callable[[int], object], goods: bool = False) -> None:
        self._picked, self.goods = picked, goods

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command | None:
        return None if _stop_at(session, end) else BuildStop(_meant(session, end), self.goods)

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        super().use(session, start, end)
        if stop := _stop_at(session, end):
            self._picked(stop)

    def caption(self, session: Session, at: GroundPoint) -> str:
        stop = _stop_at(session, at)
        return f"Add {session.world.stops.title(stop)}" if stop else ""


def _stop_at(session: Session, point: GroundPoint) -> int:
    return session.world.cached(stops_by_tile).get(_meant(session, point), 0)


def _meant(session: Session, point: GroundPoint) -> Tile:
    """Houses hide their street, so a near miss counts for the nearest place that a stop may be."""
    tiles, tile = session.world.tiles, tile_of(point)
    fitting = [
        each
        for each in (tile, *(neighbour(tile, edge) for edge in EDGES))
        if tiles.contains(each)
        and (tiles.road_at(each).pieces in STRAIGHTS or tiles.cover[each] == Cover.STOP)
    ]
    return min(fitting, key=lambda at: math.dist((at[0] + 0.5, at[1] + 0.5), point), default=tile)
