"""Chooses the road type for a kind of street, from those that the game has in its year."""

from collections.abc import Sequence
from functools import cache

from ttdlike.cities.streets.blocks import Block
from ttdlike.cities.streets.street import MAIN_RANK, Surface
from ttdlike.commands.command import Plan
from ttdlike.commands.roads.fitting import fitted_type
from ttdlike.content.road_types import OUR_TRACK, WIRED_ROAD, RoadFlag
from ttdlike.world.availability import buildable_types, town_road_type
from ttdlike.world.state.tiles import TOWN
from ttdlike.world.world import World

_SURFACES = {Surface.UNPAVED: "DIRT", Surface.STONES: "COBL", Surface.PAVED: "ROAD"}
_AVENUE = "AVEN"
# By whether there are wires, and whether there are rails.
_FITTINGS = {(True, False): WIRED_ROAD, (False, True): OUR_TRACK, (True, True): "ELTR"}


class RoadChoice:
    def __init__(self, world: World) -> None:
        self._world, self._plan = world, Plan(world, TOWN)
        self._usual, types = town_road_type(world), world.road_types
        self._offered = {
            types[index].label: index
            for index in buildable_types(world)
            if not types[index].has(RoadFlag.ONLY_ONE_WAY)
        }
        self._fitted = cache(self._with_fittings)

    def type_for(self, blocks: Sequence[Block]) -> int:
        """For one block, or for the junction of several."""
        types = self._world.road_types
        road = max(
            map(self._bare, blocks), key=lambda each: (types[each].lanes, types[each].rating)
        )
        wires, rails = any(b.has_wires for b in blocks), any(b.has_rails for b in blocks)
        return self._fitted(road, wires, rails)

    def _bare(self, block: Block) -> int:
        if block.is_wide and _AVENUE in self._offered:
            return self._offered[_AVENUE]
        if block.surface == Surface.PAVED and block.rank >= MAIN_RANK:
            return self._usual
        return self._offered.get(_SURFACES[block.surface], self._usual)

    def _with_fittings(self, road: int, wires: bool, rails: bool) -> int:
        fitting = self._offered.get(_FITTINGS.get((wires, rails), ""))
        if fitting is None:
            return road
        fitted = fitted_type(self._plan, (0, 0), road, fitting)
        self._world.road_types = self._plan.types
        return fitted
