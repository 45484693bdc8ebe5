"""Sentences about one citizen: whom they live with, what they are doing, and why."""

from collections import Counter

import numpy as np

from ttdlike.content.travel import Age, Mode, Way
from ttdlike.language import mid_sentence, tr, tr_count, translatable
from ttdlike.sim.citizens import modes
from ttdlike.ui.wording import building_title, story_of
from ttdlike.world.state.people import Activity, Failure, Setback
from ttdlike.world.world import World

_ROLLED = (
    translatable("They rolled the car."),
    translatable("They rolled the electric car."),
    translatable("They rolled the taxi."),
    translatable("They rolled the bicycle."),
)
_SETBACKS = {
    Setback.NO_PATH: translatable("No road that it may use leads there."),
    Setback.NEXT_DOOR: translatable("It is too near to get it out."),
    Setback.TRANSIT_COMPARED_WELL: translatable(
        "They compared the two journeys, and left it for a ride."
    ),
    Setback.JAM: translatable("It was stuck in traffic, and they left it."),
}
_ROLL_NAMES = {
    modes.CAR: translatable("Car"),
    modes.TAXI: translatable("Taxi"),
    modes.BIKE: translatable("Bicycle"),
    modes.ELECTRIC: translatable("Electric"),
}


def household_of(world: World, citizen: int) -> str:
    """A sentence that says whom they live with."""
    citizens = world.citizens
    members = np.flatnonzero(citizens.household == citizens.household[citizen])
    ages = Counter(Age(age) for age in citizens.age[members[members != citizen]].tolist())
    if not ages:
        return tr("Lives alone.")
    people = ", ".join(_people(age, count) for age, count in ages.items())
    # Translators: the blank is a list, such as "1 adult, 2 children".
    return tr("Lives with: {people}.", people=people)


def describe_activity(world: World, citizen: int) -> str:
    """Say where a citizen is, or where they are going and how."""
    citizens = world.citizens
    if citizens.activity[citizen] == Activity.INDOORS:
        being_there, _ = _sentences_for(world, citizen, citizens.place.item(citizen))
        return being_there
    _, going_there = _sentences_for(world, citizen, citizens.goal.item(citizen))
    return f"{going_there} {_progress(world, citizen)}"


def rolls_of(world: World, citizen: int) -> list[tuple[str, int, int]]:
    """The English name, die (1 to 100) and chance of each roll for a citizen's latest trip."""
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
    sentences = [tr("They rolled no vehicle.") if mode == Mode.NONE else tr(_ROLLED[mode])]
    has_set_out = citizens.activity[citizen] != Activity.STARTING
    if setback:
        sentences.append(tr(_SETBACKS[setback]))
    elif world.setup.responsive and way <= Way.TAXI and has_set_out:
        sentences.append(tr("They compared it with public transport, and kept to it."))
    if way == Way.WALK:
        sentences.append(tr("It is near enough to walk."))
    elif way == Way.TRANSIT:
        sentences.append(tr("They take public transport."))
    elif way == Way.ABANDONED:
        sentences.append(story_of(Failure(citizens.failure[citizen])))
    return " ".join(sentences)


def _people(age: Age, count: int) -> str:
    return {
        Age.CHILD: tr_count("{count} child", "{count} children", count),
        Age.TEEN: tr_count("{count} teen", "{count} teens", count),
        Age.YOUNG: tr_count("{count} young adult", "{count} young adults", count),
        Age.ADULT: tr_count("{count} adult", "{count} adults", count),
        Age.SENIOR: tr_count("{count} senior", "{count} seniors", count),
    }[age]


def _sentences_for(world: World, citizen: int, place: int) -> tuple[str, str]:
    """For being at a place and going to it. It is their home, work or school, or any building."""
    citizens = world.citizens
    if place == world.buildings.place[citizens.home[citizen]]:
        return tr("At home."), tr("Going home.")
    if place != world.buildings.place[citizens.work[citizen]]:
        name = mid_sentence(building_title(world, place))
        return tr("At the {building}.", building=name), tr(
            "Going to the {building}.", building=name
        )
    if citizens.age[citizen] <= Age.TEEN:
        return tr("At school."), tr("Going to school.")
    return tr("At work."), tr("Going to work.")


def _progress(world: World, citizen: int) -> str:
    citizens = world.citizens
    board = world.stops.title(citizens.stop.item(citizen))
    alight = world.stops.title(citizens.alight.item(citizen))
    changes = citizens.legs[citizen, 2 * (citizens.rides_made.item(citizen) + 1) :].any()
    waited = world.second - citizens.since.item(citizen)
    match citizens.activity[citizen]:
        case Activity.STARTING:
            return tr("Just setting out.")
        case Activity.DRIVING:
            return tr("In a taxi.") if citizens.way[citizen] == Way.TAXI else tr("Driving.")
        case Activity.CYCLING:
            return tr("Cycling.")
        case Activity.WALKING:
            return tr("Walking.")
        case Activity.TO_STOP if waited < 0:
            return tr(
                "The line comes seldom, so in {seconds} s will walk to the stop at {stop}.",
                seconds=-waited,
                stop=board,
            )
        case Activity.TO_STOP:
            return tr("Walking to the stop at {stop}.", stop=board)
        case Activity.WAITING if changes:
            return tr(
                "Has waited {seconds} s at {stop} for a ride to {goal}, to change there.",
                seconds=waited,
                stop=board,
                goal=alight,
            )
        case Activity.WAITING:
            return tr(
                "Has waited {seconds} s at {stop} for a ride to {goal}.",
                seconds=waited,
                stop=board,
                goal=alight,
            )
    return (
        tr("Riding to {stop}, to change there.", stop=alight)
        if changes
        else tr("Riding to {stop}.", stop=alight)
    )
