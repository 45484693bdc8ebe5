"""Puts a line's stops on its way. The game's stop serves both kerbs, so real ones pair up."""

import math

from ttdlike.cities.transit.routes import RealStop
from ttdlike.cities.transit.works import Works
from ttdlike.commands.names import LONGEST_NAME
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.content.names import clean_name
from ttdlike.geometry.edges import STRAIGHTS, Tile, is_junction
from ttdlike.language import english
from ttdlike.world.caches import Edit
from ttdlike.world.lookup import street_name
from ttdlike.world.state.table import TEXT_BYTES, pack_text
from ttdlike.world.state.tiles import Cover

_SEARCH_TILES = 10  # along the way, in each direction
_FURTHEST_TILES = 10  # from the real stop
# What a site is worth, in tiles of distance from the real stop.
_SAME_NAME, _SHARED, _BOTH_WAYS, _CLEAR_OF_JUNCTIONS = 10, 4, 2, 1


class StopSites:
    def __init__(self, works: Works) -> None:
        self._works, self._world = works, works.world
        self.at: dict[Tile, int] = {}
        self._real_names: dict[Tile, str] = {}

    def stop_for(self, real: RealStop, way: list[Tile], position: int) -> int | None:
        """A stop near this position of a round, which is built unless one will do."""
        offsets = range(-_SEARCH_TILES, _SEARCH_TILES + 1)
        places = [(position + offset) % len(way) for offset in offsets]
        costs = [(self._cost(real, way, place), way[place]) for place in places]
        for cost, tile in sorted(costs):
            if cost < math.inf and (tile in self.at or self._build(real, tile)):
                return self.at[tile]
        return None

    def _cost(self, real: RealStop, way: list[Tile], place: int) -> float:
        tiles, tile = self._world.tiles, way[place]
        away = math.dist(tile, (real.x - 0.5, real.y - 0.5))
        if away > _FURTHEST_TILES:
            return math.inf
        if tile in self.at:
            is_namesake = real.name and self._real_names[tile] == real.name
            return away - (_SAME_NAME if is_namesake else _SHARED) - _BOTH_WAYS
        if tiles.road_at(tile).pieces not in STRAIGHTS or tiles.cover[tile] != Cover.GRASS:
            return math.inf
        beside = way[place - 1], way[(place + 1) % len(way)]
        is_clear = not any(is_junction(tiles.road_at(each).pieces) for each in beside)
        return away - _BOTH_WAYS * (way.count(tile) > 1) - _CLEAR_OF_JUNCTIONS * is_clear

    def _build(self, real: RealStop, tile: Tile) -> bool:
        world = self._world
        if not self._works.attempt(BuildStop(tile).draft):
            return False
        self.at[tile], self._real_names[tile] = len(world.stops) - 1, real.name
        # It has been named after its street, if that has a name.
        given = (
            world.stops.title(-1) if street_name(world, tile) else english(f"Stop {self.at[tile]}")
        )
        world.stops.name[-1] = pack_text(fitted_name(real.name) or fitted_name(given))
        world.drop_caches(Edit.SCENERY)
        return True


def fitted_name(text: str) -> str:
    """As much of a real name as a player could have given."""
    name = clean_name(text)
    if len(name) <= LONGEST_NAME and len(name.encode()) <= TEXT_BYTES:
        return name
    start = name[: LONGEST_NAME - 1].encode()[: TEXT_BYTES - 3].decode(errors="ignore")
    return start.rstrip(" ,-") + "\N{HORIZONTAL ELLIPSIS}"
