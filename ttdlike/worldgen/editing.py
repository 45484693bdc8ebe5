"""Commands for the map editor. It shapes land, water and roads with the ordinary commands."""

from itertools import pairwise, product
from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta, field
from msgspec.structs import replace

from ttdlike.actors import town_growth
from ttdlike.actors.town_streets import is_free
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.names import checked_title
from ttdlike.commands.transit.lines import check_own_line
from ttdlike.content import scenarios
from ttdlike.content.difficulty import TERMS, Difficulty
from ttdlike.content.models import Kind
from ttdlike.content.prices import DEAREST_FARE_PERCENT, STARTING_MONEY, SUBSTATIONS, money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.queries.inventory import inventory_of
from ttdlike.sim.economy.goals import count_so_far
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.world.chance import roll_one
from ttdlike.world.clock import month_number
from ttdlike.world.lookup import nearest_town
from ttdlike.world.state.accounts import OPERATING
from ttdlike.world.state.tiles import CONIFERS, THICKEST_TREES, TOWN, Cover
from ttdlike.world.world import MAX_RIVALS, MAX_TOWNS, PLAYER, Setup, World
from ttdlike.worldgen import towns
from ttdlike.worldgen.town_planning import AddQuarter, PutBuildings, require_site, square_round

MAX_PLANTED = 64 * 64
_CLEAR_OF_TOWNS = 3


class FoundTown(Command, frozen=True, tag="found_town"):
    at: Tile
    population: Annotated[int, Meta(ge=100, le=100_000)] = 1_000

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can found towns only in the editor or a sandbox game."))
        others = plan.world.towns
        require_site(plan, self.at)
        if len(others) > MAX_TOWNS:
            raise Refusal(tr("A map has at most {most:,} towns.", most=MAX_TOWNS))
        apart = np.maximum(abs(others.x - self.at[0]), abs(others.y - self.at[1]))
        if (apart <= others.radius + _CLEAR_OF_TOWNS)[1:].any():
            raise Refusal(tr("That is too near another town."), self.at)
        plan.then = lambda: self._found(plan)

    def _found(self, plan: Plan) -> list[Tile]:
        world, radius = plan.world, towns.radius_for(self.population)
        if not towns.found_town(world, self.at, radius, self.population):
            plan.side_effects.append(tr("No street fits here, so no town was founded."))
            return []
        plan.created = len(world.towns) - 1
        changed = square_round(world, self.at, radius + 2)
        adjust_to_edit(world, changed)
        towns.move_in(world)
        return changed


class GrowTown(Command, frozen=True, tag="grow_town"):
    """A dozen new buildings or streets for the nearest town."""

    at: Tile

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can grow towns only in the editor or a sandbox game."))
        plan.require_on_map(self.at)
        if not (town := nearest_town(plan.world, self.at)):
            raise Refusal(tr("There is no town to grow."))
        plan.then = lambda: town_growth.spurt(plan.world, town)


class PlantTrees(Command, frozen=True, tag="plant_trees"):
    """Plant trees on the open land of a rectangle. Planting again thickens them."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    conifers: bool = False

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can plant trees only in the editor or a sandbox game."))
        xs, ys = (range(side.start, side.stop) for side in plan.area(self.start, self.end))
        if len(xs) * len(ys) > MAX_PLANTED:
            raise Refusal(
                tr("At most {most:,} tiles can be planted at once.", most=MAX_PLANTED), self.end
            )
        for tile in product(xs, ys):
            if is_free(plan.world, tile):
                state = plan.state(tile)
                grown = (state.detail & THICKEST_TREES) + 1 if state.cover == Cover.TREES else 0
                density = min(grown + roll_one(2, "planting", *tile), THICKEST_TREES)
                plan.change(tile, cover=Cover.TREES, detail=self.conifers * CONIFERS | density)


class AgeVehicles(Command, frozen=True, tag="age_vehicles"):
    """Make all of a line's vehicles this many years old."""

    line: int
    years: Annotated[int, Meta(ge=0, le=100)]

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can age vehicles only in the editor or a sandbox game."))
        check_own_line(plan, self.line)
        world = plan.world
        for vehicle in world.vehicles.of_line(self.line).tolist():
            plan.set_row(world.vehicles, vehicle, bought=month_number(world) - 12 * self.years)


class SetScenario(Command, frozen=True, tag="set_scenario"):
    """Leave the sandbox: from now on the map is played for these goals."""

    title: str
    goals: scenarios.Goals
    months: scenarios.Months
    briefing: scenarios.Briefing = ""
    money: scenarios.Money = STARTING_MONEY
    kinds: tuple[Kind, ...] = ()
    idea: scenarios.Idea = ""
    star_months: tuple[scenarios.Months, scenarios.Months] | None = None
    difficulty: Difficulty | None = None  # None keeps the map's
    rivals: Annotated[int, Meta(ge=0, le=MAX_RIVALS)] = 0
    rival_money: scenarios.Money | None = None  # None gives each what the player has
    loan: scenarios.Money = 0
    fixed_land: bool = False
    largest_substation: scenarios.Amount = 0
    highest_fare: scenarios.FarePercent = DEAREST_FARE_PERCENT
    scrap_after: scenarios.Months | None = None
    if_won: scenarios.ClosingStory = ""
    if_lost: scenarios.ClosingStory = ""

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can make a scenario only in the editor or a sandbox game."))
        world, title = plan.world, checked_title(self.title, scenarios.LONGEST_TITLE)
        plan.setup = replace(world.setup, sandbox=False, rivals=self.rivals)
        if self.difficulty is not None:
            power = world.setup.power or TERMS[self.difficulty].has_power
            plan.setup = replace(plan.setup, difficulty=self.difficulty, power=power)
        self._check(world, plan.setup)
        plan.scenario = scenarios.Scenario(
            title,
            self.briefing,
            self.goals,
            last_month=month_number(world) + self.months - 1,
            kinds=tuple(dict.fromkeys(self.kinds)),
            idea=self.idea,
            first_month=month_number(world),
            star_months=self.star_months,
            fixed_land=self.fixed_land,
            largest_substation=self.largest_substation,
            at_first=inventory_of(world),
            highest_fare=self.highest_fare,
            scrap_after=self.scrap_after,
            if_won=self.if_won,
            if_lost=self.if_lost,
        )
        plan.set_row(world.companies, PLAYER, money=self.money, loan=self.loan, this_month=0)
        purse = self.money if self.rival_money is None else self.rival_money
        for rival in range(PLAYER + 1, PLAYER + 1 + self.rivals):
            plan.set_row(world.companies, rival, money=purse, loan=0, this_month=0)
        for company in np.flatnonzero(world.companies.fare_percent > self.highest_fare).tolist():
            plan.set_row(world.companies, company, fare_percent=self.highest_fare)
        _forget_investment(plan)
        # The town takes over the designer's unwired streets, so the player pays no upkeep on them.
        for x, y in np.argwhere(world.tiles.road).tolist():
            road = world.tiles.road_at((x, y))
            if road.owner == PLAYER and not world.road_types[road.type].is_wired:
                plan.change((x, y), road=road._replace(owner=TOWN))
        plan.then = lambda: _start_counting(world)

    def _check(self, world: World, setup: Setup) -> None:
        for goal in self.goals:
            _check_goal(world, goal, self.months)
        if self.star_months and any(goal.stars for goal in self.goals):
            raise Refusal(tr("Stars are for winning soon or for better figures, not both."))
        if self.star_months and not self.months >= self.star_months[0] >= self.star_months[1]:
            raise Refusal(tr("Each star must allow no more months than the one before."))
        if self.scrap_after and self.scrap_after > self.months:
            raise Refusal(tr("Worn-out vehicles must be scrapped before the scenario ends."))
        if self.loan > setup.terms.largest_loan:
            raise Refusal(
                tr("The bank lends {most} at most.", most=money_text(setup.terms.largest_loan))
            )
        if self.largest_substation not in (0, *SUBSTATIONS):
            sizes = ", ".join(map(str, SUBSTATIONS))
            raise Refusal(tr("The largest substation must be one of: {sizes}.", sizes=sizes))


def _check_goal(world: World, goal: scenarios.Goal, months: int) -> None:
    if goal.district >= len(world.districts):
        raise Refusal(tr("A goal names a district that does not exist."))
    if goal.town >= len(world.towns):
        raise Refusal(tr("A goal names a town that does not exist."))
    if goal.town and goal.measure not in scenarios.LOCAL:
        raise Refusal(tr("A goal of {measure} cannot be for one town.", measure=goal.measure))
    if not goal.amount and goal.measure not in scenarios.AT_MOST:
        raise Refusal(
            tr("A goal of {measure} needs an amount of at least 1.", measure=goal.measure)
        )
    if goal.measure in scenarios.OUT_OF_100 and max(goal.amounts) > 100:
        raise Refusal(tr("A goal of {measure} cannot be above 100.", measure=goal.measure))
    if goal.measure in scenarios.MEANS and goal.over > months:
        raise Refusal(
            tr(
                "A goal over {over} months does not fit in a scenario of {months}.",
                over=goal.over,
                months=months,
            )
        )
    if not all(goal.is_met_by(harder, easier) for easier, harder in pairwise(goal.amounts)):
        raise Refusal(tr("Each star must ask at least as much as the one before."))


def _forget_investment(plan: Plan) -> None:
    """What the designer built and bought is not the player's spending."""
    statements = plan.world.statements
    trading = np.zeros_like(statements.amounts)
    trading[:, OPERATING] = statements.amounts[:, OPERATING]
    for row in np.flatnonzero((trading != statements.amounts).any(1)).tolist():
        plan.set_row(statements, row, amounts=trading[row].tolist())


def _start_counting(world: World) -> list[Tile]:
    """What counts depends on whether there are rivals, so this waits for the new setup."""
    assert world.scenario is not None
    goals = tuple(
        replace(goal, start=count_so_far(world, goal) if goal.measure in scenarios.COUNTS else 0)
        for goal in world.scenario.goals
    )
    world.scenario = replace(world.scenario, goals=goals)
    return []


EditorCommand: TypeAlias = (
    AddQuarter | AgeVehicles | FoundTown | GrowTown | PlantTrees | PutBuildings | SetScenario
)
