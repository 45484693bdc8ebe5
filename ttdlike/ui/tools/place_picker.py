"""The tool for clicking the two ends of a journey."""

from collections.abc import Callable

from ttdlike.geometry.edges import Tile
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of


class PlacePicker(Tool):
    """A drag picks both of its ends."""

    name = "pick_places"
    aims_at_stops = True

    def __init__(self, picked: Callable[[Tile], object]) -> None:
        self._picked = picked

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        for tile in dict.fromkeys((tile_of(start), tile_of(end))):
            self._picked(tile)
