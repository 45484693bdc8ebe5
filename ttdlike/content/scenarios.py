"""A scenario: goals to reach in time, on a prepared map."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ttdlike.content.models import Kind
from ttdlike.content.prices import SANDBOX_MONEY

LONGEST_TITLE = 50

Measure = Literal["passengers", "children", "boarded", "worth"]
Title = Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
Briefing = Annotated[str, Meta(max_length=600)]
Months = Annotated[int, Meta(ge=1, le=1_200)]
Money = Annotated[int, Meta(ge=0, le=SANDBOX_MONEY)]


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    measure: Measure
    amount: Annotated[int, Meta(ge=1, le=SANDBOX_MONEY)]
    district: Annotated[int, Meta(ge=0, le=255)] = 0  # for "boarded"
    # The count when the scenario began.
    start: Annotated[int, Meta(ge=0, le=2**62)] = 0


Goals = Annotated[tuple[Goal, ...], Meta(min_length=1, max_length=4)]


class Scenario(Struct, frozen=True):
    title: Title
    briefing: Briefing
    goals: Goals
    last_month: Annotated[int, Meta(ge=0, le=2**40)]  # counted from the start of the game
    # The kinds of line allowed; all if empty.
    kinds: Annotated[tuple[Kind, ...], Meta(max_length=4)] = ()
    outcome: Literal["", "won", "lost"] = ""
