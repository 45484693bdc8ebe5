"""A scenario: goals to reach in time, on a prepared map.

Stars are earned in one of two ways. A race is won the moment that every goal is reached, and the
sooner, the more stars. A scenario whose goals name figures for two and three stars is judged when
its time is up, and earns the stars of its weakest goal.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ttdlike.content.models import Kind
from ttdlike.content.prices import DEAREST_FARE_PERCENT, SANDBOX_MONEY

LONGEST_TITLE, LONGEST_IDEA, LONGEST_BRIEFING, LONGEST_ENDING = 50, 120, 600, 400
MOST_GOALS, MOST_STARS = 4, 3
USUAL_RUN = 12  # months

Measure = Literal[
    "passengers", "children", "boarded", "worth", "share", "market_share", "wait", "speed",
    "fumes", "profit", "rating", "fleet_age",
]  # fmt: skip
# Counted from the start of the scenario.
COUNTS: frozenset[Measure] = frozenset({"passengers", "children", "boarded"})
# Measured over a run of recent whole months.
MEANS: frozenset[Measure] = frozenset({"share", "market_share", "wait", "speed", "fumes", "profit"})
AT_MOST: frozenset[Measure] = frozenset({"wait", "fumes", "fleet_age"})
OUT_OF_100: frozenset[Measure] = frozenset({"share", "market_share", "rating"})
# These may be asked of one town.
LOCAL: frozenset[Measure] = MEANS - {"profit"} | {"rating"}

Title = Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
Idea = Annotated[str, Meta(max_length=LONGEST_IDEA)]
Briefing = Annotated[str, Meta(max_length=LONGEST_BRIEFING)]
ClosingStory = Annotated[str, Meta(max_length=LONGEST_ENDING)]
Months = Annotated[int, Meta(ge=1, le=1_200)]
Month = Annotated[int, Meta(ge=0, le=2**40)]  # counted from the start of the game
Money = Annotated[int, Meta(ge=0, le=SANDBOX_MONEY)]
Amount = Annotated[int, Meta(ge=0, le=SANDBOX_MONEY)]
FarePercent = Annotated[int, Meta(ge=0, le=DEAREST_FARE_PERCENT)]
Count = Annotated[int, Meta(ge=0, le=2**62)]


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    measure: Measure
    amount: Amount
    district: Annotated[int, Meta(ge=0, le=255)] = 0  # for "boarded"
    start: Count = 0  # the count when the scenario began
    over: Months = USUAL_RUN  # for a mean
    town: Annotated[int, Meta(ge=0, le=2**31)] = 0  # 0 for all of them
    stars: tuple[Amount, Amount] | None = None  # the amounts for two and for three

    @property
    def amounts(self) -> tuple[int, int, int]:
        """For one, two and three stars."""
        return self.amount, *(self.stars or (self.amount, self.amount))

    def is_met_by(self, figure: float, amount: int) -> bool:
        return figure <= amount if self.measure in AT_MOST else figure >= amount


Goals = Annotated[tuple[Goal, ...], Meta(min_length=1, max_length=MOST_GOALS)]


class Inventory(Struct, frozen=True, omit_defaults=True):
    """What the player has, for the ending to compare."""

    population: Count = 0
    lines: Count = 0
    stops: Count = 0
    vehicles: Count = 0
    wired_tiles: Count = 0
    substations: Count = 0
    priority_tiles: Count = 0  # of bus lane and transit-only street
    priority_signals: Count = 0


class Scenario(Struct, frozen=True):
    title: Title
    briefing: Briefing
    goals: Goals
    last_month: Month
    # The kinds of line allowed; all if empty.
    kinds: Annotated[tuple[Kind, ...], Meta(max_length=4)] = ()
    outcome: Literal["", "won", "lost"] = ""
    idea: Idea = ""
    first_month: Month = 0
    star_months: tuple[Months, Months] | None = None  # a race's times for two and three stars
    fixed_land: bool = False  # no new bridges, tunnels or earthworks
    largest_substation: Amount = 0  # in amperes; 0 for no limit
    at_first: Inventory = Inventory()
    ended: Month | None = None
    earned: Annotated[int, Meta(ge=0, le=MOST_STARS)] = 0
    highest_fare: FarePercent = DEAREST_FARE_PERCENT  # of the usual fare, for every company
    scrap_after: Months | None = None  # when the player's worn-out vehicles are scrapped
    # The ending tells one of these.
    if_won: ClosingStory = ""
    if_lost: ClosingStory = ""

    @property
    def months(self) -> int:
        return max(self.last_month + 1 - self.first_month, 1)

    def allows(self, kind: str) -> bool:
        """Whether lines of that kind may be run. Once it has ended, all may."""
        return bool(self.outcome) or not self.kinds or kind in self.kinds

    @property
    def is_race(self) -> bool:
        return not any(goal.stars for goal in self.goals)

    @property
    def race_months(self) -> tuple[int, int, int]:
        """The months within which a race must be won for one, two and three stars."""
        return self.months, *(self.star_months or usual_star_months(self.months))

    @property
    def stars(self) -> int:
        """A win that was saved before there were stars has one."""
        return max(self.earned, 1) if self.outcome == "won" else 0


def usual_star_months(months: int) -> tuple[int, int]:
    return (3 * months + 3) // 4, (months + 1) // 2
