"""Words and colours for ages and ways of travel, and sentences about a citizen."""

from collections import Counter

import numpy as np

from ttdlike.content.buildings import BUILDINGS
from ttdlike.content.travel import Age, Mode, Way
from ttdlike.sim.citizens import modes
from ttdlike.sim.citizens.passengers import PATIENCE_SECONDS
from ttdlike.world.people import Activity, Failure, Setback
from ttdlike.world.tiles import Cover, building_kind
from ttdlike.world.world import World

AGES = dict(zip(Age, ("child", "teen", "young adult", "adult", "senior"), strict=True))
WAYS = ("Car", "Electric", "Taxi", "Bicycle", "Transit", "Walk", "Gave up")
# They differ in lightness as well as hue.
WAY_COLOURS = (
    (150, 156, 170), (196, 160, 255), (244, 214, 70), (30, 150, 116), (60, 140, 236),
    (180, 226, 244), (204, 66, 40),
)  # fmt: skip

_VEHICLES = ("car", "electric car", "taxi", "bicycle")
_SETBACKS = {
    Setback.NO_PATH: "No road that it may use leads there.",
    Setback.NEXT_DOOR: "It is too near to get it out.",
    Setback.TRANSIT_COMPARED_WELL: "Public transport compared well, so they left it.",
    Setback.JAM: "It was stuck in traffic, and they left it.",
}
_FAILURES = {
    Failure.UNRECORDED: "Public transport let them down",
    Failure.NO_STOP_NEAR_START: "No line stops within their walk of where they set out",
    Failure.NO_STOP_NEAR_GOAL: "No line stops within their walk of where they were going",
    Failure.NO_CONNECTION: "No lines join the stops near the two ends",
    Failure.WAITED_TOO_LONG: f"No vehicle came within {PATIENCE_SECONDS // 60} minutes",
    Failure.LEFT_BEHIND: f"No vehicle had room within {PATIENCE_SECONDS // 60} minutes",
    Failure.LINE_GONE: "The line that they needed has gone",
}


def building_title(world: World, place: int) -> str:
    state = world.tiles.get(world.tile_at(place))
    return (
        BUILDINGS[building_kind(state.detail)].title
        if state.cover == Cover.BUILDING
        else "Empty plot"
    )


def household_of(world: World, citizen: int) -> str:
    citizens = world.citizens
    others = np.setdiff1d(
        np.flatnonzero(citizens.household == citizens.household[citizen]), citizen
    )
    counts = Counter(AGES[Age(age)] for age in citizens.age[others].tolist())
    parts = [
        f"{n} {'children' if age == 'child' else age + 's'}"
        if n > 1
        else f"{'an' if age[0] == 'a' else 'a'} {age}"
        for age, n in counts.items()
    ]
    listed = " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
    return f"Lives with {listed}." if parts else "Lives alone."


def doing(world: World, citizen: int) -> str:
    citizens, stop = world.citizens, world.stops.title
    activity = citizens.activity[citizen]
    goal = (citizens.place if activity == Activity.INDOORS else citizens.goal).item(citizen)
    where = "the " + building_title(world, goal).lower()
    if goal == world.buildings.place[citizens.home[citizen]]:
        where = "home"
    elif goal == world.buildings.place[citizens.work[citizen]]:
        where = "school" if citizens.age[citizen] <= Age.TEEN else "work"
    if activity == Activity.INDOORS:
        return f"At {where}."
    board, alight = stop(citizens.stop.item(citizen)), stop(citizens.alight.item(citizen))
    change = ", to change there" * bool(
        citizens.legs[citizen, 2 * citizens.rides_made[citizen] + 2 :].any()
    )
    waited = world.second - citizens.since[citizen]
    now = {
        Activity.STARTING: "Just setting out",
        Activity.DRIVING: "In a taxi" if citizens.way[citizen] == Way.TAXI else "Driving",
        Activity.CYCLING: "Cycling",
        Activity.WALKING: "Walking",
        Activity.TO_STOP: f"Walking to the stop at {board}",
        Activity.WAITING: f"Has waited {waited} s at {board} for a ride to {alight}{change}",
        Activity.RIDING: f"Riding to {alight}{change}",
    }[activity]
    return f"Going {'to ' * (where != 'home')}{where}. {now}."


def rolls_of(world: World, citizen: int) -> list[tuple[str, int, int]]:
    """(what for, the die from 1 to 100, the chance) of each roll that their last trip made."""
    dice, chances = modes.dice_of(world, np.array([citizen]))[0], world.citizens.chances[citizen]
    made = (
        [modes.CAR, modes.ELECTRIC]
        if dice[modes.CAR] < chances[modes.CAR]
        else [modes.CAR, modes.TAXI]
    )
    made += [modes.BIKE] * (
        made[-1] == modes.TAXI and bool(dice[modes.TAXI] >= chances[modes.TAXI])
    )
    names = ("Car", "Taxi", "Bicycle", "Electric")
    return [(names[each], dice.item(each) + 1, chances.item(each)) for each in made]


def why(world: World, citizen: int) -> str:
    citizens, mode = world.citizens, modes.modes_of(world, np.array([citizen])).item()
    way = citizens.way.item(citizen)
    reasons = [
        "They rolled no vehicle." if mode == Mode.NONE else f"They rolled the {_VEHICLES[mode]}."
    ]
    reasons.append(_SETBACKS.get(citizens.setback[citizen], ""))
    if way == Way.WALK:
        reasons.append("It is near enough to walk.")
    elif way == Way.TRANSIT:
        reasons.append("They take public transport.")
    elif way == Way.ABANDONED:
        reasons.append(f"{_FAILURES.get(citizens.failure[citizen])}, so they gave up.")
    return " ".join(filter(None, reasons))
