"""Random commands and interface events, with saves and loads among them."""

import random
import tempfile
from typing import get_args

import msgspec
import pygame
import pytest

from tests.furnished import furnished_city
from tests.random_commands import candidates
from tests.support import do, long_case, sweep_case, wait
from tests.ui.every_window import window_classes
from tests.ui.monkey import Monkey, job_done_at_once
from ttdlike.commands.catalogue import AnyCommand
from ttdlike.content.scenarios import Goal
from ttdlike.world.invariants import check
from ttdlike.worldgen.editing import EditorCommand, SetScenario


@pytest.fixture(autouse=True)
def _imports_in_this_process(monkeypatch, tmp_path):
    monkeypatch.setattr("ttdlike.app.application.ChildJob", job_done_at_once)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@pytest.mark.parametrize(
    ("seed", "game", "moves"),
    [
        (0, "showcase", 500),
        long_case(1, "showcase", 3_000),
        long_case(2, "city", 3_000),
        sweep_case(3, "showcase", 25_000),
        sweep_case(4, "city", 25_000),
        sweep_case(5, "price_war", 25_000),
        sweep_case(6, "first", 25_000),
    ],
)
def test_nothing_is_raised_and_no_invariant_breaks(player, seed, game, moves):
    pygame.display.set_mode((1024, 640))
    monkey = Monkey(player, seed)
    player.launch(monkey.game(game))
    player.app.settings.hints = True
    kinds = [monkey.command, monkey.key, monkey.drag, monkey.button, monkey.wheel, monkey.typing]
    for move in range(1, moves + 1):
        monkey.chance.choices(kinds, (10, 4, 4, 5, 1, 1))[0]()
        if move % 8 == 0:
            player.app.frame(100)
        if move % 40 == 0:
            check(player.world)
        if move % 60 == 0:
            monkey.window()
        if move % 2_000 == 400:
            monkey.save_and_load()
    assert monkey.edits > moves / 30 and monkey.loads


def test_no_command_or_field_is_left_out(tmp_path):
    world, chance, used = furnished_city(tmp_path), random.Random(0), set()
    for command in (each for _ in range(300) for each in candidates(world, chance)[0]):
        for field in msgspec.structs.fields(command):
            if getattr(command, field.name) != field.default:
                used.add((type(command), field.name))
    kinds = *get_args(AnyCommand), *get_args(EditorCommand)
    every = {(kind, name) for kind in kinds for name in kind.__struct_fields__ if name != "company"}
    assert not every - used, "add these to random_commands.py"


@pytest.mark.long
def test_no_window_is_left_out(player):
    monkey, world = Monkey(player, 0), furnished_city(player.saves.parent, sandbox=True)
    do(world, SetScenario("Over at once", (Goal("share", 100, over=1),), 1))
    wait(world, 61)
    player.play(world)
    for way_in in monkey.ways_in():
        monkey.visit(way_in, presses=0)
    missing = [name for name, kind in window_classes().items() if kind not in monkey.shown]
    assert missing == [], "add these to Monkey.ways_in"
