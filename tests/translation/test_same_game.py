"""The language changes what is said, and nothing that happens."""

import random

import pytest

from tests.random_commands import random_command
from tests.support import do, flat_world, label_at, road, shuttle
from ttdlike import language
from ttdlike.actors.passing_time import advance
from ttdlike.commands.command import Refusal
from ttdlike.commands.history import History
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.worldgen.editing import FoundTown


def played_in(code):
    """A town and a line, after minutes of random commands, and the refusals of those."""
    language.speak(code)
    world, chance, refusals = shuttle(), random.Random(3), []
    do(world, FoundTown((40, 40), 500))
    advance(world, 30_000)
    do(world, RemoveRoad((9, 9), (20, 9)))  # A vehicle is towed, which is news.
    history = History(world)
    for _ in range(15):
        for _ in range(12):
            if isinstance(plan := history.execute(random_command(world, chance)[0]), Refusal):
                refusals.append(plan.reason)
        advance(world, 10_000)
    return world, refusals


@pytest.fixture(scope="module")
def games():
    return {code: played_in(code) for code in ("uk", "en")}


def test_the_same_commands_make_the_same_game(games):
    (english, refusals), (ukrainian, translated) = games["en"], games["uk"]
    assert english.digest() == ukrainian.digest()
    assert len(refusals) == len(translated) > 20
    assert not set(refusals) & set(translated)
    assert len(english.news) == len(ukrainian.news) > 0
    assert not {each.text for each in english.news} & {each.text for each in ukrainian.news}


@pytest.mark.parametrize(("saved_in", "opened_in"), [("uk", "en"), ("en", "uk")])
def test_a_save_opens_in_the_other_language(games, tmp_path, saved_in, opened_in):
    language.speak(saved_in)
    save(games[saved_in][0], path := tmp_path / "game.ttdlike")
    language.speak(opened_in)
    opened = load(path)
    assert opened.digest() == games[opened_in][0].digest()
    assert opened.news == games[saved_in][0].news


def test_a_road_type_made_on_demand_is_stored_in_english_and_shown_translated():
    language.speak("uk")
    world = flat_world(year=2000)
    road(world, (4, 9), (12, 9), type="ASPH")
    road(world, (4, 9), (12, 9), type="ELRD")
    fitted = world.road_types.named(label_at(world, (8, 9)))
    assert fitted.name == "Smooth asphalt with trolley wires"
    assert fitted.title == "Гладкий асфальт з тролейбусними дротами"
