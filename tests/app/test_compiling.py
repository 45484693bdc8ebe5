"""Kernels are ready before play. A test that needs a fresh start runs a process of its own."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path
from threading import Event

import pygame
import pytest

from ttdlike.app import loop
from ttdlike.app.compiling import Compilation

ROOT = Path(__file__).parents[2]

GET_READY = """
import json
from ttdlike import kernels
from ttdlike.app.compiling import Compilation

def signatures():
    sources = [source for source, options in kernels._OPTIONS.items() if "cache" in options]
    return {kernels._name_of(each): len(kernels._compiled(each).signatures) for each in sources}

compilation, compiled, shares = Compilation(), [], []
with kernels.watching_the_compiler(compiled.append, lambda _: shares.append(compilation.share)):
    compilation.run()
found = {"compiled": compiled, "shares": [*shares, compilation.share], "ready": signatures()}
found["had_child"] = bool(compilation._child)
"""

PLAY = """
from ttdlike.actors.passing_time import advance
from ttdlike.app.games import open_game
from ttdlike.cli.bench import scenes
from ttdlike.cli.reports.traffic import ShowTraffic
from ttdlike.folders import first_town

from ttdlike.packs.library import Library
from ttdlike.render.photograph import photograph
from ttdlike.render.plan_view import plan_view
from ttdlike.world.lookup import starting_view

older = open_game(Path("tests/persist/format_3.ttdlike")).world
worlds = [open_game(first_town()).world, older]
worlds += [scenes.city(3_000, 2, 6, 64), scenes.car_grid(2, 0.2)]
for world in worlds:
    advance(world, 130_000)
    ShowTraffic().answer(world)
town, art = worlds[0], Library().art()
for zoom, size in ((0.25, (64, 1)), (2.0, (640, 400))):
    photograph(town, art, starting_view(town), zoom, size)
for vehicle in town.vehicles.in_service().tolist():
    plan_view(town, vehicle, (40, 40), solving=True)
found["cyclists"] = sum(len(world.cyclists) - 1 for world in worlds)
found["played"] = signatures()
"""


def python(source, cache=None):
    env = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    source = f"from pathlib import Path\n{source}\nprint(json.dumps(found))"
    run = subprocess.run(
        [sys.executable, "-c", source], cwd=ROOT, env=env, capture_output=True, text=True
    )
    assert not run.returncode, run.stderr
    return json.loads(run.stdout.splitlines()[-1])


def marks_of(function):
    return {ast.unparse(each).rpartition(".")[2] for each in function.decorator_list}


def kernels_that_python_calls():
    """Read from the sources, so as to include modules that the warm-up does not even import."""
    declared, called = set(), set()
    for path in (ROOT / "ttdlike").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        tree, origins = ast.parse(path.read_text()), {}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                origins |= {n.asname or n.name: f"{node.module}.{n.name}" for n in node.names}
        for statement in tree.body:
            marks = marks_of(statement) if isinstance(statement, ast.FunctionDef) else set()
            if marks & {"kernel", "hot_kernel"}:
                declared.add(f"{module}.{statement.name}")
            elif "inner" not in marks:
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name | ast.Attribute) and type(node.ctx) is ast.Load:
                        first, dot, rest = ast.unparse(node).partition(".")
                        called.add(origins.get(first, f"{module}.{first}") + dot + rest)
    return declared & called


@pytest.fixture(scope="module")
def played():
    # Fill the cache first. A kernel that is read from it does not make its callees look ready.
    Compilation().run()
    return python(GET_READY + PLAY)


def test_no_kernel_is_left_out_of_the_warm_up(played):
    ready = {name for name, signatures in played["ready"].items() if signatures}
    assert ready == kernels_that_python_calls()


def test_play_calls_no_kernel_with_other_types_than_the_warm_up_did(played):
    assert played["cyclists"]
    assert played["played"] == played["ready"]


def test_a_second_run_compiles_nothing_and_starts_no_child(played):
    assert (played["compiled"], played["had_child"], played["shares"]) == ([], False, [1])


@pytest.mark.long
def test_a_first_run_shares_the_work_with_a_child_and_fills_the_cache(tmp_path):
    first = python(GET_READY, tmp_path)
    assert first["had_child"] and any(".traffic." in name for name in first["compiled"])
    assert not any(".journeys." in name or ".roads." in name for name in first["compiled"])
    assert first["shares"] == sorted(first["shares"]) and len(set(first["shares"])) > 20
    assert python(GET_READY, tmp_path)["compiled"] == []


@pytest.mark.long
@pytest.mark.parametrize("mishap", ["unwritable cache", "child fails"])
def test_one_process_compiles_everything_if_it_must(mishap, tmp_path):
    if mishap == "unwritable cache":
        (tmp_path / "ttdlike").touch()
    found = python(f"import sys; sys.executable = 'false'\n{GET_READY}", tmp_path)
    assert found["had_child"] == (mishap == "child fails")
    assert set(found["compiled"]) >= kernels_that_python_calls()


def test_cancelling_ends_the_child_and_the_compiling(tmp_path):
    source = """
import json
from concurrent.futures import CancelledError
from ttdlike import kernels
from ttdlike.app.compiling import Compilation

compilation = Compilation()
with kernels.watching_the_compiler(lambda _: None, lambda _: compilation.cancel()):
    try:
        compilation.run()
    except CancelledError:
        found = {"child": compilation._child.wait(), "share": compilation.share}
"""
    found = python(source, tmp_path)
    assert found["child"] != 0 and found["share"] < 0.2


def test_the_window_shows_the_town_before_any_kernel_is_needed(tmp_path):
    source = f"""
import json, sys
from ttdlike.app.loop import launch
from ttdlike.folders import first_town
for path in (None, *first_town().parent.rglob("*.ttdlike")):
    launch(path, [], Path({str(tmp_path / "saves")!r}))
found = "numba" in sys.modules
"""
    assert python(source) is False


@pytest.fixture
def window(monkeypatch, tmp_path):
    monkeypatch.setattr(pygame, "quit", lambda: None)
    monkeypatch.setattr(loop, "user_saves", lambda: tmp_path / "saves")


def test_getting_ready_leaves_the_game_as_it_was(window, monkeypatch):
    digests = []
    monkeypatch.setattr(loop, "_run", lambda app: digests.append(app.session.world.digest()))
    loop.play(None, [])
    monkeypatch.setattr(Compilation, "run", lambda _: None)
    loop.play(None, [])
    assert digests[0] == digests[1]


def test_the_window_can_be_closed_while_kernels_compile(window, monkeypatch):
    cancelled = Event()

    def run(_):
        pygame.event.post(pygame.Event(pygame.QUIT))
        cancelled.wait(60)

    monkeypatch.setattr(Compilation, "run", run)
    monkeypatch.setattr(Compilation, "cancel", lambda _: cancelled.set())
    monkeypatch.setattr(loop, "_run", lambda _: pytest.fail("play began"))
    loop.play(None, [])
    assert cancelled.is_set()
