"""The editor's commands for designing a town: its quarters, and what stands where."""

from itertools import product
from typing import Annotated

import numpy as np
from msgspec import Meta, field

from ttdlike.actors.town_streets import is_free
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content.buildings import BUILDING_INDEX, PLACEABLE
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.language import tr
from ttdlike.sim.citizens import appeal, households
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.world.chance import roll_one
from ttdlike.world.lookup import building_at, designs_at, nearest_town
from ttdlike.world.state.tiles import Cover, building_detail
from ttdlike.world.world import World
from ttdlike.worldgen import towns
from ttdlike.worldgen.streets import lay_streets

MAX_REBUILT = 64 * 64
_CITIZENS_PER_STREET_TILE = 10


class AddQuarter(Command, frozen=True, tag="add_quarter"):
    """Streets and buildings round a second centre of the nearest town."""

    at: Tile
    population: Annotated[int, Meta(ge=100, le=20_000)] = 1_000

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can add quarters only in the editor or a sandbox game."))
        require_site(plan, self.at)
        if not (town := nearest_town(plan.world, self.at)):
            raise Refusal(tr("Found a town first."))
        plan.then = lambda: self._build(plan, town)

    def _build(self, plan: Plan, town: int) -> list[Tile]:
        world, radius = plan.world, towns.radius_for(self.population)
        length = self.population // _CITIZENS_PER_STREET_TILE
        if not (streets := lay_streets(world, self.at, radius, length)):
            plan.side_effects.append(tr("No street fits here, so no quarter was added."))
            return []
        # Zones fall away from a town's centre, so for now the quarter's stands in for it.
        x, y = world.towns.tile(town)
        world.towns.set(town, x=self.at[0], y=self.at[1])
        towns.build_along(world, town, streets, small=True)
        world.towns.set(town, x=x, y=y)
        _take_in(world, town, streets)
        return _settle(world, square_round(world, self.at, radius + 2))


class PutBuildings(Command, frozen=True, tag="put_buildings"):
    """Build or rebuild each plot beside a street in a rectangle, as one of these kinds."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    kinds: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]
    replacing: tuple[str, ...] | None = None  # if given, only buildings of these kinds change

    def draft(self, plan: Plan) -> None:
        plan.require_sandbox(tr("You can put up buildings only in the editor or a sandbox game."))
        world = plan.world
        xs, ys = (range(side.start, side.stop) for side in plan.area(self.start, self.end))
        if len(xs) * len(ys) > MAX_REBUILT:
            raise Refusal(
                tr("At most {most:,} tiles can be built on at once.", most=MAX_REBUILT), self.end
            )
        known, plots = placeable(world), {}
        if not {*self.kinds, *(self.replacing or ())} <= known.keys():
            raise Refusal(tr("A building must be one of: {names}.", names=", ".join(known)))
        if not (town := nearest_town(world, self.start)):
            raise Refusal(tr("Found a town first."))
        for tile in product(xs, ys):
            streets = [edge for edge in EDGES if _is_street(world, neighbour(tile, edge))]
            if streets and self._wants(world, tile):
                key = self.kinds[roll_one(len(self.kinds), "plot", world.setup.seed, *tile)]
                kind, design = known[key]
                detail = building_detail(kind, streets[0])
                zone = max(plan.state(tile).zone, 1)
                plan.change(tile, cover=Cover.BUILDING, detail=detail, zone=zone)
                if tile in plan.tiles or design != designs_at(
                    world, np.array([world.place_of(tile)])
                ):
                    plots[tile] = design
        if not plots:
            raise Refusal(tr("There is no plot beside a street here to change."), self.end)
        plan.then = lambda: _occupy(world, town, plots)

    def _wants(self, world: World, tile: Tile) -> bool:
        if world.tiles.cover[tile] != Cover.BUILDING:
            return self.replacing is None and is_free(world, tile)
        old = building_at(world, tile)
        return bool(old.room) if self.replacing is None else old.key in self.replacing


def placeable(world: World) -> dict[str, tuple[int, int]]:
    """The kind and the design of all that the editor can put up, by key."""
    designs = enumerate(world.building_designs, 1)
    added = {each.key: (BUILDING_INDEX[each.like], n) for n, each in designs if not each.withdrawn}
    return {key: (BUILDING_INDEX[key], 0) for key in PLACEABLE} | added


def require_site(plan: Plan, centre: Tile) -> None:
    world = plan.world
    plan.require_on_map(centre)
    is_open = is_free(world, centre) or _is_street(world, centre)
    if not is_open or len(set(world.tiles.corners(centre))) > 1:
        raise Refusal(tr("A town begins on level, open land."), centre)


def square_round(world: World, centre: Tile, reach: int) -> list[Tile]:
    xs, ys = (range(at - reach, at + reach + 1) for at in centre)
    return list(filter(world.tiles.contains, product(xs, ys)))


def _is_street(world: World, tile: Tile) -> bool:
    tiles = world.tiles
    plain = tiles.contains(tile) and tiles.cover[tile] in (Cover.GRASS, Cover.STOP)
    return plain and bool(tiles.road[tile])


def _occupy(world: World, town: int, designs: dict[Tile, int]) -> list[Tile]:
    plots = list(designs)
    places = list(map(world.place_of, plots))
    world.buildings.town[np.isin(world.buildings.place, places)] = 0
    world.buildings.append(len(places), place=places, town=town, design=list(designs.values()))
    _take_in(world, town, plots)
    return _settle(world, plots)


def _take_in(world: World, town: int, tiles: list[Tile]) -> None:
    reach = np.abs(np.subtract(tiles, world.towns.tile(town))).max() + 1
    world.towns.radius[town] = max(world.towns.radius.item(town), reach)


def _settle(world: World, changed: list[Tile]) -> list[Tile]:
    """Everyone chooses work afresh, as if the town had always been like this."""
    adjust_to_edit(world, changed)
    appeal.reappraise(world, np.flatnonzero(world.buildings.town))
    households.rehouse(world)
    towns.move_in(world)
    world.citizens.work[:] = 0
    households.find_work(world, np.arange(1, len(world.citizens)))
    return changed
