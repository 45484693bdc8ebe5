"""What every tool has."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

import pygame

from ttdlike.commands.command import Command
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.world.world import World

if TYPE_CHECKING:
    from ttdlike.ui.session import Session

GroundPoint: TypeAlias = tuple[float, float]  # in tiles


class Tool:
    """What the left button does on the map."""

    name = ""
    hint = ""  # `translatable`, and may name the fields of the map's `scale`
    aims_at_stops = False  # so that a stop's sign counts as the stop

    def command(self, session: "Session", start: GroundPoint, end: GroundPoint) -> Command | None:
        """What letting go now would do. Before the button is down, `start` is `end`."""
        return None

    def use(self, session: "Session", start: GroundPoint, end: GroundPoint) -> None:
        if command := self.command(session, start, end):
            session.execute(command, tile_of(end))

    def mark(self, screen: pygame.Surface, session: "Session", at: GroundPoint) -> None:
        """Show on the map whatever the ghost of its command does not."""

    def caption(self, session: "Session", at: GroundPoint) -> str:
        return ""


def tile_of(point: GroundPoint) -> Tile:
    return int(point[0]), int(point[1])


def nearest_road(
    world: World, point: GroundPoint, fits: Callable[[Tile], bool] = lambda _: True
) -> Tile | None:
    """Houses hide their street, so a near miss counts for the nearest road that fits."""
    tiles, tile = world.tiles, tile_of(point)
    near = (tile, *(neighbour(tile, edge) for edge in EDGES))
    roads = [each for each in near if tiles.contains(each) and tiles.road[each] and fits(each)]
    return min(roads, key=lambda at: math.dist((at[0] + 0.5, at[1] + 0.5), point), default=None)
