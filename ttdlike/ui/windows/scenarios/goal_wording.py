"""Words for goals, their figures, and the rule for stars."""

from typing import NamedTuple

from ttdlike.content.prices import DEAREST_FARE_PERCENT, money_text
from ttdlike.content.scenarios import AT_MOST, MEANS, Goal, Measure, Scenario
from ttdlike.ui.wording import months_text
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
    unit: str
    hint: str


WORDS: dict[Measure, Words] = {
    "passengers": Words("Passengers carried", "", "Every ride since the scenario began"),
    "children": Words("Children brought", "", "Children who arrived by public transport"),
    "boarded": Words("Passengers picked up", "", "At the stops in the district"),
    "worth": Words("Company's worth", "$", "Money and vehicles, less the loan"),
    "share": Words("Trips by public transport", "%", "Of all the trips that citizens made"),
    "market_share": Words("Your share of riders", "%", "Of all who boarded any company's lines"),
    "wait": Words("Wait at your stops", " s", "The mean wait of those who boarded your vehicles"),
    "speed": Words(
        "Speed of the whole fleet",
        " km/h",
        "The mean of all your vehicles on the road, with stops, queues and depot runs.\n"
        "A line's window shows only that line's latest laps",
    ),
    "fumes": Words(
        "Fumes a month", "", "A diesel gives off 60 a month at the edge of town, 240 in the centre"
    ),
    "profit": Words("Profit a month", "$", "Income less running costs, upkeep and interest"),
    "rating": Words("Council's rating", "", "Out of 100. The council's window explains it"),
    "fleet_age": Words("Age of oldest vehicle", " years", "Of all that you own"),
}
_RUSHES = {"morning": (MORNING_RUSH, DAYTIME), "evening": (EVENING_RUSH, EVENING)}


def figure_text(measure: Measure, figure: float | None) -> str:
    if figure is None:
        return "\N{EN DASH}"
    unit = " year" if (measure, figure) == ("fleet_age", 1) else WORDS[measure].unit
    return money_text(int(figure)) if unit == "$" else f"{figure:,}{unit}"


def goal_title(world: World, goal: Goal) -> str:
    title = WORDS[goal.measure].title
    if goal.measure == "boarded" and goal.district:
        return f"Picked up in {world.districts.title(goal.district)}"
    return f"{title}, {world.towns.title(goal.town)}" if 0 < goal.town < len(world.towns) else title


def goal_terms(goal: Goal) -> str:
    sense = "at most" if goal.measure in AT_MOST else "at least"
    return f"{sense}, over the last {months_text(goal.over)}" if goal.measure in MEANS else sense


def goal_hint(goal: Goal) -> str:
    served = ".\nIt counts only if you picked someone up in most of those months"
    return WORDS[goal.measure].hint + served * (goal.measure in MEANS)


def judged_hours_text(world: World, scenario: Scenario, months: int) -> str:
    """The hours of the day that a scenario's last months cover."""
    end = (scenario.last_month + 1) * MONTH_SECONDS
    start = end - months * MONTH_SECONDS
    if end - start >= day_of(world).seconds:
        return f"The final {months_text(months)} will cover the whole day, with both rushes."
    moments = [in_a_usual_day(world, second) for second in range(start, end, MONTH_SECONDS)]
    rushes = [
        f"the {name} rush"
        for name, (begins, ends) in _RUSHES.items()
        if any(begins <= moment < ends for moment in moments)
    ]
    hours = " to ".join("{:02}:{:02}".format(*time_at(world, second)) for second in (start, end))
    including = f", including {' and '.join(rushes)}" * bool(rushes)
    return f"The final {months_text(months)} will run from {hours}{including}."


def limits_text(scenario: Scenario) -> str:
    limits = [f"Only {' and '.join(scenario.kinds)} lines."] * bool(scenario.kinds)
    limits += ["No new or wider bridges, and no earthworks."] * scenario.fixed_land
    if scenario.largest_substation:
        limits.append(f"Substations of {scenario.largest_substation:,} A at most.")
    if scenario.highest_fare < DEAREST_FARE_PERCENT:
        limits.append(f"Fares of {scenario.highest_fare}% of the usual at most.")
    return " ".join(limits)
