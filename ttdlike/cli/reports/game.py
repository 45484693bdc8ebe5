"""Reports on the map, the towns and the game as a whole."""

import math
from typing import Annotated

from msgspec import Meta

from ttdlike.cli.reports.report import Answer, Report, require_on_map
from ttdlike.commands.roads.set_junction import AXES
from ttdlike.errors import GameError
from ttdlike.geometry.edges import Tile, is_junction
from ttdlike.sim.economy import council
from ttdlike.sim.roads.network import major_road
from ttdlike.world.lookup import street_name, town_populations
from ttdlike.world.state.regulations import Control
from ttdlike.world.state.tiles import NOBODY, TOWN
from ttdlike.world.world import PLAYER, World


class ShowTile(Report, frozen=True, tag="tile"):
    at: Tile

    def answer(self, world: World) -> Answer:
        require_on_map(world, self.at)
        state = world.tiles.get(self.at)
        road = state.road
        return {
            "road_type": world.road_types[road.type].label if road.pieces else None,
            "owner": {NOBODY: None, TOWN: "town"}.get(road.owner, road.owner),
            "pieces": road.pieces,
            "cover": "water" if world.tiles.is_water(self.at) else state.cover.name.lower(),
            "corners": world.tiles.corners(self.at),
            "access": state.regulation.access.name.lower() if road.pieces else None,
            "junction": _junction(world, self.at) if is_junction(road.pieces) else None,
            "street": street_name(world, self.at),
        }


class ShowLocate(Report, frozen=True, tag="locate"):
    lat: Annotated[float, Meta(ge=-90, le=90)]
    lon: Annotated[float, Meta(ge=-180, le=180)]

    def answer(self, world: World) -> Answer:
        if world.real_place is None:
            raise GameError("This map is not of a real place.")
        x, y = map(math.floor, world.real_place.frame.to_tiles(self.lat, self.lon))
        if not world.tiles.contains((x, y)):
            raise GameError(f"{self.lat},{self.lon} is off the map.")
        return {"at": (x, y)}


def _junction(world: World, tile: Tile) -> Answer:
    rules = world.tiles.regulation_at(tile)
    return {
        "control": "auto" if rules.control == Control.TOWN_SIGNALS else rules.control.name.lower(),
        "signals": rules.has_signals,
        "major": AXES[major_road(world, tile)],
        "cycle_seconds": rules.cycle_seconds if rules.has_signals else None,
        "transit_first": rules.transit_first,
        "actuated": rules.actuated,
    }


class ShowTowns(Report, frozen=True, tag="towns"):
    def answer(self, world: World) -> Answer:
        towns = world.towns
        population = town_populations(world).tolist()
        return {
            "towns": [
                {
                    "id": town,
                    "name": towns.title(town),
                    "at": towns.tile(town),
                    "population": population[town],
                    "rating": council.rating(world, town, PLAYER),
                    "rating_points": {
                        concern.name.lower(): opinion.points
                        for concern, opinion in council.opinions(world, town, PLAYER).items()
                    },
                }
                for town in range(1, len(towns))
            ]
        }


class ShowSummary(Report, frozen=True, tag="summary"):
    def answer(self, world: World) -> Answer:
        return {
            "seconds": world.millis / 1000,
            "population": world.population,
            "money": world.companies.money.item(PLAYER),
            "digest": world.digest(),
        }
