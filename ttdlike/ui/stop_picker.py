"""The tool for clicking a line's stops."""

from collections.abc import Callable

from ttdlike.commands.build_stop import BuildStop
from ttdlike.commands.command import Command
from ttdlike.sim.journeys import CATCHMENT_TILES
from ttdlike.ui.session import Point, Session, Tool, tile_of
from ttdlike.world.lookup import stops_by_tile


class StopPicker(Tool):
    """A click on plain road builds the stop first."""

    name = "pick_stops"
    aims_at_stops = True
    hint = (
        "Click stops in order, or straight road to build one there. "
        f"People walk up to {CATCHMENT_TILES} tiles to a stop."
    )

    def __init__(self, picked: Callable[[int], object], goods: bool = False) -> None:
        self._picked, self.goods = picked, goods

    def command(self, session: Session, start: Point, end: Point) -> Command | None:
        return None if _stop_at(session, end) else BuildStop(tile_of(end), self.goods)

    def use(self, session: Session, start: Point, end: Point) -> None:
        super().use(session, start, end)
        if stop := _stop_at(session, end):
            self._picked(stop)

    def caption(self, session: Session, at: Point) -> str:
        stop = _stop_at(session, at)
        return f"Add {session.world.stops.title(stop)}" if stop else ""


def _stop_at(session: Session, point: Point) -> int:
    return session.world.cached(stops_by_tile).get(tile_of(point), 0)
