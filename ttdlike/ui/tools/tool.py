"""What every tool has."""

from typing import TYPE_CHECKING, TypeAlias

from ttdlike.commands.command import Command
from ttdlike.geometry.edges import Tile

if TYPE_CHECKING:
    from ttdlike.ui.session import Session

GroundPoint: TypeAlias = tuple[float, float]  # in tiles


class Tool:
    """What the left button does on the map."""

    name = ""
    hint = ""
    aims_at_stops = False  # so that a stop's sign counts as the stop

    def command(self, session: "Session", start: GroundPoint, end: GroundPoint) -> Command | None:
        """What letting go now would do. Before the button is down, `start` is `end`."""
        return None

    def use(self, session: "Session", start: GroundPoint, end: GroundPoint) -> None:
        if command := self.command(session, start, end):
            session.execute(command, tile_of(end))

    def caption(self, session: "Session", at: GroundPoint) -> str:
        return ""


def tile_of(point: GroundPoint) -> Tile:
    return int(point[0]), int(point[1])
