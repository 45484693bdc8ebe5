"""Where a contract applies, as tiles and in words."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.contracts import Need
from ttdlike.language import tr, tr_count, translatable
from ttdlike.world.world import World

# By eighths of a turn. North is up the screen, where both x and y fall.
_QUARTERS = {
    (-1, -1): translatable("in the north of {town}"),
    (-1, 0): translatable("in the north-east of {town}"),
    (-1, 1): translatable("in the east of {town}"),
    (0, 1): translatable("in the south-east of {town}"),
    (1, 1): translatable("in the south of {town}"),
    (1, 0): translatable("in the south-west of {town}"),
    (1, -1): translatable("in the west of {town}"),
    (0, -1): translatable("in the north-west of {town}"),
}
_CENTRE_TILES = 5


def are_within(world: World, places: Ints, middle: int, radius: int) -> Bools:
    """Whether places lie in the square round another."""
    (x, y), (middle_x, middle_y) = np.divmod(places, world.size), world.tile_at(middle)
    within: Bools = np.maximum(abs(x - middle_x), abs(y - middle_y)) <= radius
    return within


def text_of(world: World, contract: int) -> str:
    contracts = world.contracts
    need, town = Need(contracts.need.item(contract)), contracts.town.item(contract)
    where = _where(world, town, contracts.place.item(contract))
    finding = _finding(need, contracts.found.item(contract), world.towns.title(town), where)
    return f"{finding} {_task(need, contracts.amount.item(contract))}"


def _finding(need: Need, found: int, town: str, where: str) -> str:
    """What the council measured."""
    match need:
        case Need.SCHOOL:
            # Translators: {where} is a place, such as "in the north of {town}".
            return tr_count(
                "{count:,} pupil of the school {where} has had to give up a journey.",
                "{count:,} pupils of the school {where} have had to give up their journeys.",
                found,
                where=where,
            )
        case Need.WORKS:
            return tr_count(
                "{count:,} person who works {where} has had to give up a journey.",
                "{count:,} people who work {where} have had to give up their journeys.",
                found,
                where=where,
            )
        case Need.ESTATE:
            return tr_count(
                "{count:,} person who lives {where} has had to give up a journey.",
                "{count:,} people who live {where} have had to give up their journeys.",
                found,
                where=where,
            )
        case Need.NIGHT:
            return tr_count(
                "Last night {count:,} person in {town} could not get home.",
                "Last night {count:,} people in {town} could not get home.",
                found,
                town=town,
            )
        case Need.MATCH:
            return tr(
                "A crowd of about {found:,} is coming to the stadium {where}.",
                found=found,
                where=where,
            )
        case Need.JAM:
            return tr("The rush crawls at {found} km/h {where}.", found=found, where=where)
        case Need.FUMES:
            return tr("Your diesel fumes in {town} stand at {found:,}.", town=town, found=found)


def _task(need: Need, amount: int) -> str:
    match need:
        case Need.SCHOOL | Need.MATCH:
            return tr_count(
                "Carry {count:,} rider to or from it.",
                "Carry {count:,} riders to or from it.",
                amount,
            )
        case Need.WORKS:
            return tr_count(
                "Carry {count:,} rider to or from their workplace.",
                "Carry {count:,} riders to or from their workplace.",
                amount,
            )
        case Need.ESTATE:
            return tr_count(
                "Carry {count:,} rider to or from those streets.",
                "Carry {count:,} riders to or from those streets.",
                amount,
            )
        case Need.NIGHT:
            return tr_count(
                "Carry {count:,} rider between 23:00 and 07:00.",
                "Carry {count:,} riders between 23:00 and 07:00.",
                amount,
            )
        case Need.JAM:
            return tr(
                "Keep your vehicles moving there at {amount} km/h, stops aside, "
                "through a whole rush hour.",
                amount=amount,
            )
        case Need.FUMES:
            return tr(
                "Bring them down to {amount:,} over a year, and keep the service running.",
                amount=amount,
            )


def _where(world: World, town: int, place: int) -> str:
    (x, y), (town_x, town_y) = world.tile_at(place), world.towns.tile(town)
    steps = x - town_x, y - town_y
    if (furthest := max(map(abs, steps))) <= _CENTRE_TILES:
        return tr("in the centre of {town}", town=world.towns.title(town))
    across, down = (round(step / furthest) for step in steps)
    return tr(_QUARTERS[across, down], town=world.towns.title(town))
