"""Words and colours for ages, travel, places and failed trips, and sentences about citizens."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ttdlike.content.travel import Age, Mode, Way
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.language import tr
from ttdlike.queries.travel.reasons import Hotspot, nearest_served_stop
from ttdlike.sim.citizens import modes
from ttdlike.sim.citizens.passengers import PATIENCE_SECONDS
from ttdlike.world.clock import day_of
from ttdlike.world.lookup import building_at, nearest_town, street_name
from ttdlike.world.state.people import Activity, Failure, Setback
from ttdlike.world.state.tiles import Cover, tile_text
from ttdlike.world.world import World

AGES = dict(zip(Age, ("child", "teen", "young adult", "adult", "senior"), strict=True))
WAYS = ("Car", "Electric", "Taxi", "Bicycle", "Transit", "Walk", "Gave up")
# A colour for each `Way`. They differ in lightness as well as hue, for the colour-blind.
WAY_COLOURS = (
    (150, 156, 170), (196, 160, 255), (244, 214, 70), (30, 150, 116), (60, 140, 236),
    (180, 226, 244), (204, 66, 40),
)  # fmt: skip

_VEHICLES = ("car", "electric car", "taxi", "bicycle")
_SETBACKS = {
    Setback.NO_PATH: "No road that it may use leads there.",
    Setback.NEXT_DOOR: "It is too near to get it out.",
    Setback.TRANSIT_COMPARED_WELL: "They compared the two journeys, and left it for a ride.",
    Setback.JAM: "It was stuck in traffic, and they left it.",
}
_ROLL_NAMES = {
    modes.CAR: "Car",
    modes.TAXI: "Taxi",
    modes.BIKE: "Bicycle",
    modes.ELECTRIC: "Electric",
}
# Clockwise from the right of the screen.
_COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
_NEAR_TILES = 4
_PATIENCE = f"{PATIENCE_SECONDS // 60} minutes"
_WALKS = "All will walk {scale.sure_walk} tiles to a stop, and none over {scale.longest_walk}."


class FailureWords(NamedTuple):
    title: str
    story: str  # begins a sentence about one citizen
    advice: str  # may name the fields of the map's `scale`


FAILURES = {
    Failure.UNRECORDED: FailureWords(
        "Not recorded", "Public transport let them down", "The save kept no reason."
    ),
    Failure.NO_STOP_NEAR_START: FailureWords(
        "No stop near the start",
        "No line stops within their walk of where they set out",
        f"{_WALKS} Bring a line nearer to where they set out.",
    ),
    Failure.NO_STOP_NEAR_GOAL: FailureWords(
        "No stop near the destination",
        "No line stops within their walk of where they were going",
        f"{_WALKS} Bring a line nearer to where they are going.",
    ),
    Failure.NO_CONNECTION: FailureWords(
        "No connection",
        "No lines join the stops near the two ends",
        "Both ends have stops, but no lines join them. Link the two, or make their lines meet.",
    ),
    Failure.WAITED_TOO_LONG: FailureWords(
        "Waited too long",
        f"No vehicle came within {_PATIENCE}",
        f"Nothing came for {_PATIENCE}. Run more vehicles, or keep them out of jams.",
    ),
    Failure.LEFT_BEHIND: FailureWords(
        "Left behind by full vehicles",
        f"No vehicle had room within {_PATIENCE}",
        f"Every vehicle was full for {_PATIENCE}. Run more of them, or larger ones.",
    ),
    Failure.LINE_GONE: FailureWords(
        "Their line stopped running",
        "The line that they needed has gone",
        "It was cut, changed or closed on their way. Mend it, or run another.",
    ),
    Failure.TOO_DEAR: FailureWords(
        "The fare is too dear",
        "The fare was more than they would pay",
        "They have a journey, but will not pay so much for it. Everyone will pay the usual fare.",
    ),
}


def a_day(world: World) -> str:
    return f"A day is {day_of(world).months} months: the clock runs slower than the calendar."


def advice_for(world: World, failure: Failure) -> str:
    return FAILURES[failure].advice.format(scale=world.setup.scale)


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def months_text(months: int) -> str:
    return f"{months} month{'s' * (months != 1)}"


def demolition_warning(demolished: Iterable[str]) -> str:
    if not (names := ", ".join(demolished)):
        return ""
    return tr("Demolishes: {names}. That lowers your council rating.", names=names)


def location_title(world: World, tile: Tile) -> str:
    """Name a tile by its district, if any, and its street or the way there from a stop or town."""
    stop, town = nearest_served_stop(world, tile), nearest_town(world, tile)
    landmarks = [(world.stops.title(stop), world.stops.tile(stop))] if stop else []
    landmarks += [(world.towns.title(town), world.towns.tile(town))] if town else []
    if not landmarks:
        return f"Tile {tile_text(tile)}"
    landmark, (x, y) = min(landmarks, key=lambda each: tiles_apart(each[1], tile))
    tiles, dx, dy = tiles_apart(tile, (x, y)), tile[0] - x, tile[1] - y
    bearing = _COMPASS[round(math.atan2(dx + dy, dy - dx) / math.tau * 8) % 8]
    title = f"{landmark}, {tiles} tiles {bearing}" if tiles > _NEAR_TILES else f"By {landmark}"
    title = street_name(world, tile) or title
    district = world.tiles.district.item(tile)
    return f"{world.districts.title(district)}: {title}" if district else title


def short_stop_title(world: World, stop: int) -> str:
    """A stop's title without its town's name, which would crowd out the rest in a narrow space."""
    title, town = world.stops.title(stop), nearest_town(world, world.stops.tile(stop))
    return title.removeprefix(f"{world.towns.title(town)} ") if town else title


def spot_title(world: World, spot: Hotspot) -> str:
    if spot.stop:
        return world.stops.title(spot.stop)
    if spot.other_end:
        stops = (nearest_served_stop(world, end) for end in (spot.tile, spot.other_end))
        return " \N{EN DASH} ".join(map(world.stops.title, stops))
    return location_title(world, spot.tile)


def building_title(world: World, place: int) -> str:
    state = world.tiles.get(world.tile_at(place))
    return (
        building_at(world, world.tile_at(place)).title
        if state.cover == Cover.BUILDING
        else "Empty plot"
    )


def household_of(world: World, citizen: int) -> str:
    """A sentence that says whom they live with."""
    citizens = world.citizens
    members = np.flatnonzero(citizens.household == citizens.household[citizen])
    ages = Counter(Age(age) for age in citizens.age[members[members != citizen]].tolist())
    if not ages:
        return "Lives alone."
    *firsts, last = (_people(age, count) for age, count in ages.items())
    return f"Lives with {', '.join(firsts)} and {last}." if firsts else f"Lives with {last}."


def describe_activity(world: World, citizen: int) -> str:
    """Say where a citizen is, or where they are going and how."""
    citizens = world.citizens
    activity = citizens.activity[citizen]
    if activity == Activity.INDOORS:
        return f"At {_destination(world, citizen, citizens.place.item(citizen))}."
    board = world.stops.title(citizens.stop.item(citizen))
    alight = world.stops.title(citizens.alight.item(citizen))
    later_rides = citizens.legs[citizen, 2 * (citizens.rides_made.item(citizen) + 1) :]
    if later_rides.any():
        alight += ", to change there"
    waited = world.second - citizens.since[citizen]
    to_stop = "Walking" if waited >= 0 else f"The line comes seldom, so in {-waited} s will walk"
    progress = {
        Activity.STARTING: "Just setting out",
        Activity.DRIVING: "In a taxi" if citizens.way[citizen] == Way.TAXI else "Driving",
        Activity.CYCLING: "Cycling",
        Activity.WALKING: "Walking",
        Activity.TO_STOP: f"{to_stop} to the stop at {board}",
        Activity.WAITING: f"Has waited {waited} s at {board} for a ride to {alight}",
        Activity.RIDING: f"Riding to {alight}",
    }[activity]
    goal = _destination(world, citizen, citizens.goal.item(citizen))
    return f"Going home. {progress}." if goal == "home" else f"Going to {goal}. {progress}."


def rolls_of(world: World, citizen: int) -> list[tuple[str, int, int]]:
    """The name, die (1 to 100) and chance of each roll for a citizen's latest trip."""
    dice, chances = modes.dice_of(world, np.array([citizen]))[0], world.citizens.chances[citizen]
    if dice[modes.CAR] < chances[modes.CAR]:
        rolls = [modes.CAR, modes.ELECTRIC]
    elif dice[modes.TAXI] < chances[modes.TAXI]:
        rolls = [modes.CAR, modes.TAXI]
    else:
        rolls = [modes.CAR, modes.TAXI, modes.BIKE]
    return [(_ROLL_NAMES[roll], dice.item(roll) + 1, chances.item(roll)) for roll in rolls]


def explain_choice(world: World, citizen: int) -> str:
    """Say why a citizen's latest trip is made as it is, or why they gave it up."""
    citizens, mode = world.citizens, modes.modes_of(world, np.array([citizen])).item()
    way, setback = citizens.way.item(citizen), Setback(citizens.setback[citizen])
    vehicle = "no vehicle" if mode == Mode.NONE else f"the {_VEHICLES[mode]}"
    sentences = [f"They rolled {vehicle}."]
    has_set_out = citizens.activity[citizen] != Activity.STARTING
    if setback:
        sentences.append(_SETBACKS[setback])
    elif world.setup.responsive and way <= Way.TAXI and has_set_out:
        sentences.append("They compared it with public transport, and kept to it.")
    if way == Way.WALK:
        sentences.append("It is near enough to walk.")
    elif way == Way.TRANSIT:
        sentences.append("They take public transport.")
    elif way == Way.ABANDONED:
        sentences.append(f"{FAILURES[Failure(citizens.failure[citizen])].story}, so they gave up.")
    return " ".join(sentences)


def _people(age: Age, count: int) -> str:
    if count == 1:
        return f"an {AGES[age]}" if age == Age.ADULT else f"a {AGES[age]}"
    return f"{count} children" if age == Age.CHILD else f"{count} {AGES[age]}s"


def _destination(world: World, citizen: int, place: int) -> str:
    """What a place is to this citizen: home, work, school or just a building."""
    citizens = world.citizens
    if place == world.buildings.place[citizens.home[citizen]]:
        return "home"
    if place == world.buildings.place[citizens.work[citizen]]:
        return "school" if citizens.age[citizen] <= Age.TEEN else "work"
    return f"the {building_title(world, place).lower()}"
