"""Commands for the map editor. It shapes land, water and roads with the ordinary commands."""

from itertools import product
from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta, field
from msgspec.structs import replace

from ttdlike.actors import town_growth
from ttdlike.actors.town_streets import is_free
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.names import checked_title
from ttdlike.content import scenarios
from ttdlike.content.models import Kind
from ttdlike.content.prices import STARTING_MONEY
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import Tile
from ttdlike.sim.economy.goals import progress
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.world.chance import roll_one
from ttdlike.world.clock import month_number
from ttdlike.world.lookup import nearest_town
from ttdlike.world.state.tiles import CONIFERS, THICKEST_TREES, TOWN, Cover
from ttdlike.world.world import MAX_TOWNS, PLAYER, World
from ttdlike.worldgen import towns

MAX_PLANTED = 64 * 64
_CLEAR_OF_TOWNS = 3


class FoundTown(Command, frozen=True, tag="found_town"):
    at: Tile
    population: Annotated[int, Meta(ge=100, le=20_000)] = 1_000

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox("found towns")
        world, others = plan.world, plan.world.towns
        plan.require_on_map(self.at)
        if len(others) > MAX_TOWNS:
            raise Refusal(f"A map has at most {MAX_TOWNS:,} towns.")
        if not is_free(world, self.at) or len(set(world.tiles.corners(self.at))) > 1:
            raise Refusal("A town begins on level, open land.", self.at)
        apart = np.maximum(abs(others.x - self.at[0]), abs(others.y - self.at[1]))
        if (apart <= others.radius + _CLEAR_OF_TOWNS)[1:].any():
            raise Refusal("That is too near another town.", self.at)
        plan.then = lambda: self._found(plan)

    def _found(self, plan: Plan) -> list[Tile]:
        world, radius = plan.world, towns.radius_for(self.population)
        if not towns.found_town(world, self.at, radius, self.population):
            plan.side_effects.append("No street fits here, so no town was founded.")
            return []
        plan.created = len(world.towns) - 1
        xs, ys = (range(at - radius - 2, at + radius + 3) for at in self.at)
        changed = list(filter(world.tiles.contains, product(xs, ys)))
        adjust_to_edit(world, changed)
        towns.move_in(world)
        return changed


class GrowTown(Command, frozen=True, tag="grow_town"):
    """A dozen new buildings or streets for the nearest town."""

    at: Tile

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox("grow towns")
        plan.require_on_map(self.at)
        if not (town := nearest_town(plan.world, self.at)):
            raise Refusal("There is no town to grow.")
        plan.then = lambda: town_growth.spurt(plan.world, town)


class PlantTrees(Command, frozen=True, tag="plant_trees"):
    """Plant trees on the open land of a rectangle. Planting again thickens them."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    conifers: bool = False

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox("plant trees")
        xs, ys = (range(side.start, side.stop) for side in plan.area(self.start, self.end))
        if len(xs) * len(ys) > MAX_PLANTED:
            raise Refusal(f"At most {MAX_PLANTED:,} tiles can be planted at once.", self.end)
        for tile in product(xs, ys):
            if is_free(plan.world, tile):
                state = plan.state(tile)
                grown = (state.detail & THICKEST_TREES) + 1 if state.cover == Cover.TREES else 0
                density = min(grown + roll_one(2, "planting", *tile), THICKEST_TREES)
                plan.change(tile, cover=Cover.TREES, detail=self.conifers * CONIFERS | density)


class SetScenario(Command, frozen=True, tag="set_scenario"):
    """Leave the sandbox: from now on the map is played for these goals."""

    title: str
    goals: scenarios.Goals
    months: scenarios.Months
    briefing: scenarios.Briefing = ""
    money: scenarios.Money = STARTING_MONEY
    kinds: tuple[Kind, ...] = ()

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox("make a scenario")
        world, title = plan.world, checked_title(self.title, scenarios.LONGEST_TITLE)
        if any(goal.district >= len(world.districts) for goal in self.goals):
            raise Refusal("A goal names a district that does not exist.")
        goals = tuple(replace(goal, start=_count_now(world, goal)) for goal in self.goals)
        last_month, kinds = month_number(world) + self.months - 1, tuple(dict.fromkeys(self.kinds))
        plan.scenario = scenarios.Scenario(title, self.briefing, goals, last_month, kinds)
        plan.setup = replace(world.setup, sandbox=False, rivals=0)
        plan.set_row(world.companies, PLAYER, money=self.money, loan=0, this_month=0)
        # The town takes over the designer's unwired streets, so the player pays no upkeep on them.
        for x, y in np.argwhere(world.tiles.road).tolist():
            road = world.tiles.road_at((x, y))
            if road.owner == PLAYER and not world.road_types[road.type].has(RoadFlag.CATENARY):
                plan.change((x, y), road=road._replace(owner=TOWN))


def _count_now(world: World, goal: scenarios.Goal) -> int:
    return 0 if goal.measure == "worth" else progress(world, replace(goal, start=0))


EditorCommand: TypeAlias = FoundTown | GrowTown | PlantTrees | SetScenario
