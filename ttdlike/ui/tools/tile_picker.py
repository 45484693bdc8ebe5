"""The tool for clicking the two ends of a journey."""

import math
from collections.abc import Callable
from itertools import product

from ttdlike.geometry.edges import Tile
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

_REACH = 2  # tiles


class TilePicker(Tool):
    """Picks a tile with a click, or two tiles with the ends of a drag."""

    name = "pick_places"
    aims_at_stops = True

    def __init__(self, picked: Callable[[Tile], object]) -> None:
        self._picked = picked

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        for tile in dict.fromkeys(_meant(session.world, point) for point in (start, end)):
            self._picked(tile)


def _meant(world: World, point: GroundPoint) -> Tile:
    """No path leads into a back garden, so a click there counts for the nearest door or street."""
    tiles, (x, y), offsets = world.tiles, tile_of(point), range(-_REACH, _REACH + 1)
    near = filter(tiles.contains, ((x + dx, y + dy) for dx, dy in product(offsets, offsets)))
    reachable = [at for at in near if tiles.road[at] or tiles.cover[at] == Cover.BUILDING]
    return min(
        reachable, key=lambda at: math.dist((at[0] + 0.5, at[1] + 0.5), point), default=(x, y)
    )
