"""What every report has."""

from typing import Any, TypeAlias

from msgspec import Struct

from ttdlike.errors import GameError
from ttdlike.geometry.edges import Tile
from ttdlike.world.state.tiles import tile_text
from ttdlike.world.world import World

Answer: TypeAlias = dict[str, Any]


class Report(Struct, frozen=True, forbid_unknown_fields=True, tag_field="show"):
    def answer(self, world: World) -> Answer:
        raise NotImplementedError


def require_on_map(world: World, tile: Tile) -> None:
    if not world.tiles.contains(tile):
        raise GameError(f"Tile {tile_text(tile)}: That is off the map.")
