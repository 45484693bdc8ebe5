"""The campaign's chapters, and the player's best results."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ttdlike.content.scenarios import MOST_STARS, Scenario
from ttdlike.language import translatable


class Chapter(NamedTuple):
    title: str
    saves: tuple[str, ...]  # the names of bundled saves


CHAPTERS = (
    Chapter(
        translatable("First steps"),
        ("1_a_first_line", "2_the_hill_town", "3_the_school_run", "4_the_old_centre"),
    ),
    Chapter(
        translatable("Towns in trouble"), ("5_one_bridge", "6_the_bottleneck", "7_the_last_trams")
    ),
    Chapter(
        translatable("Against the odds"), ("8_thin_wire", "9_the_price_war", "10_the_big_city")
    ),
)


class Records(Struct):
    """The most stars earned in each scenario, kept between games."""

    stars: dict[str, Annotated[int, Meta(ge=0, le=MOST_STARS)]] = {}

    def best(self, scenario: Scenario, seed: int) -> int:
        return self.stars.get(_key(scenario, seed), 0)

    def note(self, scenario: Scenario, seed: int) -> None:
        if scenario.stars > self.best(scenario, seed):
            self.stars[_key(scenario, seed)] = scenario.stars


def _key(scenario: Scenario, seed: int) -> str:
    """A game may be saved under any name, so its scenario is known by its title and its map."""
    return f"{scenario.title} ({seed})"
