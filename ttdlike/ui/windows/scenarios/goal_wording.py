"""Words for goals, their figures, and the rule for stars."""

from typing import NamedTuple

from ttdlike.content.models import kind_name
from ttdlike.content.prices import DEAREST_FARE_PERCENT, money_text
from ttdlike.content.scenarios import AT_MOST, MEANS, Goal, Measure, Scenario
from ttdlike.language import number, tr, tr_count, translatable
from ttdlike.world.clock import (
    DAYTIME,
    EVENING,
    EVENING_RUSH,
    MONTH_SECONDS,
    MORNING_RUSH,
    day_of,
    in_a_usual_day,
    time_at,
)
from ttdlike.world.world import World


class Words(NamedTuple):
    title: str
    hint: str


WORDS: dict[Measure, Words] = {
    "passengers": Words(
        translatable("Passengers carried"), translatable("Every ride since the scenario began")
    ),
    "children": Words(
        translatable("Children brought"), translatable("Children who arrived by public transport")
    ),
    "boarded": Words(
        translatable("Passengers picked up"), translatable("At the stops in the district")
    ),
    "worth": Words(
        translatable("Company's worth"), translatable("Money and vehicles, less the loan")
    ),
    "share": Words(
        translatable("Trips by public transport"),
        translatable("Of all the trips that citizens made"),
    ),
    "market_share": Words(
        translatable("Your share of riders"), translatable("Of all who boarded any company's lines")
    ),
    "wait": Words(
        translatable("Wait at your stops"),
        translatable("The mean wait of those who boarded your vehicles"),
    ),
    "speed": Words(
        translatable("Speed of the whole fleet"),
        translatable(
            "The mean of all your vehicles on the road, with stops, queues and depot runs.\nA "
            "line's window shows only that line's latest laps"
        ),
    ),
    "fumes": Words(
        translatable("Fumes a month"),
        translatable("A diesel gives off 60 a month at the edge of town, 240 in the centre"),
    ),
    "profit": Words(
        translatable("Profit a month"),
        translatable("Income less running costs, upkeep and interest"),
    ),
    "rating": Words(
        translatable("Council's rating"),
        translatable("Out of 100. The council's window explains it"),
    ),
    "fleet_age": Words(translatable("Age of oldest vehicle"), translatable("Of all that you own")),
}
_RUSHES = (MORNING_RUSH, DAYTIME), (EVENING_RUSH, EVENING)
# By whether the morning rush is in them, and whether the evening rush is.
_RUSHES_INCLUDED = {
    (True, False): translatable("That includes the morning rush."),
    (False, True): translatable("That includes the evening rush."),
    (True, True): translatable("That includes both rushes."),
}


def figure_text(measure: Measure, figure: float | None) -> str:
    if figure is None:
        return "\N{EN DASH}"
    match measure:
        case "worth" | "profit":
            return money_text(int(figure))
        case "share" | "market_share":
            return f"{number(figure)}%"
        case "wait":
            return tr("{seconds} s", seconds=number(figure))
        case "speed":
            return tr("{speed} km/h", speed=number(figure))
        case "fleet_age":
            return tr_count("{count} year", "{count} years", int(figure))
    return number(figure)


def goal_title(world: World, goal: Goal) -> str:
    title = tr(WORDS[goal.measure].title)
    if goal.measure == "boarded" and goal.district:
        return tr("Picked up in {district}", district=world.districts.title(goal.district))
    return f"{title}, {world.towns.title(goal.town)}" if 0 < goal.town < len(world.towns) else title


def goal_terms(goal: Goal) -> str:
    if goal.measure not in MEANS:
        return tr("at most") if goal.measure in AT_MOST else tr("at least")
    if goal.measure in AT_MOST:
        return tr_count(
            "at most, over the last {count} month",
            "at most, over the last {count} months",
            goal.over,
        )
    return tr_count(
        "at least, over the last {count} month", "at least, over the last {count} months", goal.over
    )


def goal_hint(goal: Goal) -> str:
    hint = tr(WORDS[goal.measure].hint)
    if goal.measure in MEANS:
        hint += ".\n" + tr("It counts only if you picked someone up in most of those months")
    return hint


def judged_hours_text(world: World, scenario: Scenario, months: int) -> str:
    """The hours of the day that a scenario's last months cover."""
    end = (scenario.last_month + 1) * MONTH_SECONDS
    start = end - months * MONTH_SECONDS
    if end - start >= day_of(world).seconds:
        return tr_count(
            "The final {count} month will cover the whole day, with both rushes.",
            "The final {count} months will cover the whole day, with both rushes.",
            months,
        )
    moments = [in_a_usual_day(world, second) for second in range(start, end, MONTH_SECONDS)]
    morning, evening = (any(begins <= each < ends for each in moments) for begins, ends in _RUSHES)
    first, last = ("{:02}:{:02}".format(*time_at(world, second)) for second in (start, end))
    text = tr_count(
        "The final {count} month will run from {start} to {end}.",
        "The final {count} months will run from {start} to {end}.",
        months,
        start=first,
        end=last,
    )
    rushes = _RUSHES_INCLUDED.get((morning, evening))
    return text + " " + tr(rushes) if rushes else text


def limits_text(scenario: Scenario) -> str:
    kinds = ", ".join(map(kind_name, scenario.kinds))
    limits = [tr("Lines allowed: {kinds}.", kinds=kinds)] * bool(kinds)
    limits += [tr("No new or wider bridges, and no earthworks.")] * scenario.fixed_land
    if scenario.largest_substation:
        limits.append(tr("Substations of {amps:,} A at most.", amps=scenario.largest_substation))
    if scenario.highest_fare < DEAREST_FARE_PERCENT:
        limits.append(
            tr("Fares of {percent}% of the usual at most.", percent=scenario.highest_fare)
        )
    return " ".join(limits)


def scenario_title(scenario: Scenario) -> str:
    """A player's own title, such as "Water", stays as typed. A bundled briefing is translated."""
    is_bundled = tr(scenario.briefing) != scenario.briefing
    return tr(scenario.title) if is_bundled else scenario.title
