"""The `show` lines of a script."""

from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct

from ttdlike.content.travel import Age, Mode
from ttdlike.errors import GameError
from ttdlike.geometry.edges import Tile
from ttdlike.sim.poses import Poses
from ttdlike.sim.survey import Problem, survey
from ttdlike.world.lookup import town_populations
from ttdlike.world.tiles import NOBODY, TOWN, tile_text
from ttdlike.world.world import PLAYER, World

Answer: TypeAlias = dict[str, Any]


class Report(Struct, frozen=True, forbid_unknown_fields=True, tag_field="show"):
    def answer(self, world: World) -> Answer:
        raise NotImplementedError


class ShowTile(Report, frozen=True, tag="tile"):
    at: Tile

    def answer(self, world: World) -> Answer:
        if not world.tiles.contains(self.at):
            raise GameError(f"Tile {tile_text(self.at)}: That is off the map.")
        state = world.tiles.get(self.at)
        road = state.road
        return {
            "road_type": world.road_types[road.type].label if road.pieces else None,
            "owner": {NOBODY: None, TOWN: "town"}.get(road.owner, road.owner),
            "pieces": road.pieces,
            "cover": "water" if world.tiles.is_water(self.at) else state.cover.name.lower(),
            "corners": world.tiles.corners(self.at),
        }


class ShowTowns(Report, frozen=True, tag="towns"):
    def answer(self, world: World) -> Answer:
        towns = world.towns
        population = town_populations(world).tolist()
        return {
            "towns": [
                {"name": towns.title(town), "at": towns.tile(town), "population": population[town]}
                for town in range(1, len(towns))
            ]
        }


class ShowLines(Report, frozen=True, tag="lines"):
    def answer(self, world: World) -> Answer:
        lines, vehicles = world.lines, world.vehicles
        running = np.bincount(vehicles.line[vehicles.on_road()], minlength=len(lines))
        fleet = np.bincount(vehicles.line, minlength=len(lines))
        return {
            "lines": [
                {
                    "id": line,
                    "stops": lines.stop_list(line),
                    "vehicles": fleet.item(line),
                    "running": running.item(line),
                    "stops_served": lines.stops_served.item(line),
                    "passengers": lines.passengers.item(line),
                    "crates": lines.crates.item(line),
                    "fares": lines.fares.item(line),
                    "problem": found.text
                    if isinstance(found := survey(world, line), Problem)
                    else None,
                }
                for line in np.flatnonzero(lines.owner).tolist()
            ]
        }


class ShowVehicles(Report, frozen=True, tag="vehicles"):
    def answer(self, world: World) -> Answer:
        vehicles = world.vehicles
        poses = Poses(world, vehicles.on_road())
        answers: list[Answer] = [
            {
                "id": vehicle,
                "line": vehicles.line.item(vehicle),
                "kind": world.models[vehicles.model.item(vehicle)].kind,
                "position": poses.position[index].tolist(),
                "heading": poses.heading[index].tolist(),
                "speed_kmh": vehicles.speed.item(vehicle) * 36 / 10_000,
                "passengers": vehicles.load.item(vehicle),
                "poles": [],
            }
            for index, vehicle in enumerate(poses.ids.tolist())
        ]
        for index, length, *pairs in zip(*(array.tolist() for array in poses.poles()), strict=True):
            answers[index]["poles"] = [
                {"base": base, "tip": tip, "length": length, "span": span}
                for base, tip, span in zip(*pairs, strict=True)
            ]
        return {"vehicles": answers}


class ShowTrips(Report, frozen=True, tag="trips"):
    def answer(self, world: World) -> Answer:
        trips = {}
        for age in Age:
            rolled = {mode.name.lower(): world.trips.rolled.item(age, mode) for mode in Mode}
            rolled["car"] += rolled["electric"]
            trips[age.name.lower()] = {
                "rolled": rolled,
                "arrived": world.trips.arrived.item(age),
                "abandoned": world.trips.abandoned.item(age),
            }
        return {"trips": trips}


class ShowSummary(Report, frozen=True, tag="summary"):
    def answer(self, world: World) -> Answer:
        return {
            "seconds": world.millis / 1000,
            "population": world.population,
            "money": world.companies.money.item(PLAYER),
            "digest": world.digest(),
        }


AnyReport: TypeAlias = ShowLines | ShowSummary | ShowTile | ShowTowns | ShowTrips | ShowVehicles
