"""What a town builds at its edge, all at once: an estate, a school, works or a stadium."""

from collections.abc import Iterable, Sequence
from itertools import cycle, product
from typing import Literal

import numpy as np

from ttdlike.actors import outskirts, town_streets
from ttdlike.arrays import Ints
from ttdlike.commands.command import Plan
from ttdlike.content.buildings import BUILDING_INDEX, BUILDINGS, Purpose
from ttdlike.geometry.edges import NE, NW, SE, SW, Tile
from ttdlike.language import mid_sentence, tr, tr_count
from ttdlike.sim.citizens import appeal, households, matches
from ttdlike.sim.citizens.building_designs import choose_designs
from ttdlike.sim.citizens.destinations import Destinations
from ttdlike.world.building_years import new_detail
from ttdlike.world.chance import roll
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.events import News
from ttdlike.world.lookup import town_populations
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

Project = Literal["estate", "school", "works", "stadium"]
_Layout = dict[Tile, tuple[str, int]]  # each plot's kind and facing

# A town starts one project in each round, at some time in its second half.
ROUND_SECONDS = 18 * MONTH_SECONDS
_ROUNDS: tuple[Project, ...] = "estate", "works", "estate", "school"
SMALLEST_TOWN, SMALLEST_WITH_A_STADIUM = 1_000, 3_500
_ESTATE_PERCENT = 10  # of the town's people
# The people that an estate is for, at least; its side streets; their length; and what lines them.
_ESTATES = (
    (1_500, 4, 5, ("flats", "terrace", "flats", "tower", "terrace")),
    (800, 3, 4, ("terrace", "flats", "terrace", "house")),
    (550, 2, 4, ("terrace", "flats", "terrace", "house")),
    (250, 2, 4, ("house", "terrace", "house")),
    (0, 1, 4, ("house", "house", "cottage")),
)
_PEOPLE_PER_WORKS, _FEWEST_WORKS, _MOST_WORKS = 2_000, 2, 8
# A stadium's quarters, by the facing that each is given.
STADIUM_QUARTERS = {NE: (0, 0), SE: (0, 1), SW: (1, 1), NW: (1, 0)}


def take_turn(world: World, seconds: int) -> set[Tile]:
    """Start the projects that fell due in the last so many seconds. Returns the changed tiles."""
    if not (world.setup.difficulty or world.scenario):
        return set()
    number, now = divmod(world.second, ROUND_SECONDS)
    towns, half = np.arange(len(world.towns)), ROUND_SECONDS // 2
    due = half + roll(half - seconds, "project", world.setup.seed, number, towns)
    # A stadium is begun half a round from the other project, so that each is news by itself.
    schedule: tuple[tuple[Ints, Project, int], ...] = (
        (due, _ROUNDS[number % len(_ROUNDS)], SMALLEST_TOWN),
        (due - half, "stadium", SMALLEST_WITH_A_STADIUM),
    )
    changed: set[Tile] = set()
    for at, project, fewest in schedule:
        for town in towns[(now - seconds < at) & (at <= now)].tolist():
            if town_populations(world)[town] >= fewest and town:
                changed |= build(world, town, project)
    return changed


def build(world: World, town: int, project: Project) -> set[Tile]:
    """Build a project now, fill it and report it. Returns the changed tiles; none if no room."""
    people = town_populations(world).item(town)
    if project == "estate":
        return _estate(world, town, people)
    if project == "stadium":
        return _stadium(world, town)
    if project == "works":
        count = min(max(people // _PEOPLE_PER_WORKS, _FEWEST_WORKS), _MOST_WORKS)
        return _workplaces(world, town, ["works"] * count, Purpose.WORK)
    short = max(
        (Purpose.COLLEGE, Purpose.SCHOOL), key=lambda p: households.shortage(world, town, p)
    )
    return _workplaces(world, town, [short.name.lower(), "park"], short)


def _estate(world: World, town: int, people: int) -> set[Tile]:
    wanted = people * _ESTATE_PERCENT // 100
    for _, side_streets, half_width, homes in (each for each in _ESTATES if wanted >= each[0]):
        sites = outskirts.sites(world, town, side_streets, half_width)
        # Slopes and water take plots away, and half of an estate is still worth building.
        if site := _first_with(sites, 2 * side_streets * half_width):
            return _settle(world, town, site, homes)
    return set()


def _settle(world: World, town: int, site: outskirts.Site, homes: Sequence[str]) -> set[Tile]:
    kinds = zip(site.plots.items(), cycle(homes))
    layout = {plot: (kind, facing) for (plot, facing), kind in kinds}
    for plot, kind in zip(site.plots, ("shop", "park"), strict=False):
        layout[plot] = kind, site.plots[plot]
    before, rows = world.population, _put_up(site.plan, town, layout)
    households.fill_homes(world, among=rows)
    text = tr_count(
        "{town} has a new estate at its edge, and {count} person has moved in.",
        "{town} has a new estate at its edge, and {count} people have moved in.",
        world.population - before,
        town=world.towns.title(town),
    )
    return _report(site.plan, text, next(iter(layout)))


def _workplaces(world: World, town: int, kinds: Sequence[str], purpose: Purpose) -> set[Tile]:
    if not (site := _first_with(outskirts.sites(world, town, 1, 2), len(kinds))):
        return set()
    plots = zip(site.plots.items(), kinds, strict=False)
    layout = {plot: (kind, facing) for (plot, facing), kind in plots}
    moved = households.transfer(world, town, purpose, _put_up(site.plan, town, layout))
    name = world.towns.title(town)
    if purpose == Purpose.WORK:
        text = tr_count(
            "{town} has opened new works at its edge, where {count} person now works.",
            "{town} has opened new works at its edge, where {count} people now work.",
            moved,
            town=name,
        )
    else:
        text = tr_count(
            "{town} has opened a new {school} at its edge, for {count} pupil.",
            "{town} has opened a new {school} at its edge, for {count} pupils.",
            moved,
            town=name,
            school=mid_sentence(tr(BUILDINGS[BUILDING_INDEX[kinds[0]]].title)),
        )
    return _report(site.plan, text, next(iter(layout)))


def _stadium(world: World, town: int) -> set[Tile]:
    kinds = world.cached(Destinations).kind[world.buildings.town == town]
    if (kinds == BUILDING_INDEX["stadium"]).any():
        return set()
    for plan, plots in outskirts.sites(world, town, 1, 2):
        for x, y in ((x - dx, y - dy) for x, y in plots for dx, dy in STADIUM_QUARTERS.values()):
            quarters = STADIUM_QUARTERS.items()
            layout = {(x + dx, y + dy): ("stadium", edge) for edge, (dx, dy) in quarters}
            free = all(t not in plan.tiles and town_streets.is_free(world, t) for t in layout)
            if free and len({max(world.tiles.corners(tile)) for tile in layout}) == 1:
                _fell_trees(plan, product(range(x - 1, x + 3), range(y - 1, y + 3)))
                _put_up(plan, town, layout)
                crowd = matches.expected_crowd(world, town)
                text = tr_count(
                    "{town} has built a stadium. Some {count} fan will go to each match.",
                    "{town} has built a stadium. Some {count} fans will go to each match.",
                    crowd,
                    town=world.towns.title(town),
                )
                return _report(plan, text, (x, y))
    return set()


def _fell_trees(plan: Plan, tiles: Iterable[Tile]) -> None:
    for tile in filter(plan.world.tiles.contains, tiles):
        if plan.state(tile).cover == Cover.TREES:
            plan.change(tile, cover=Cover.GRASS, detail=0)


def _first_with(sites: Iterable[outskirts.Site], plots: int) -> outskirts.Site | None:
    return next((site for site in sites if len(site.plots) >= plots), None)


def _put_up(plan: Plan, town: int, layout: _Layout) -> Ints:
    """Carry out a plan with these buildings added, and return their rows."""
    world = plan.world
    rows = len(world.buildings) + np.arange(len(layout))
    for row, (plot, (kind, facing)) in zip(rows.tolist(), layout.items(), strict=True):
        detail = new_detail(world, BUILDING_INDEX[kind], facing)
        plan.change(plot, cover=Cover.BUILDING, detail=detail, zone=1)
        plan.set_row(world.buildings, row, place=world.place_of(plot), town=town)
    town_streets.carry_out(plan, town)
    choose_designs(world, world.buildings.place[rows])
    appeal.reappraise(world, rows)
    return rows


def _report(plan: Plan, text: str, tile: Tile) -> set[Tile]:
    plan.world.report(News(text, tile=tile))
    return set(plan.tiles)
