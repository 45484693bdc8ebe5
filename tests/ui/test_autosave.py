"""What keeps a player's game: backups, the load window, and what a crash leaves."""

import os
import subprocess
import sys

import pygame
import pytest

from tests.support import flat_world
from ttdlike.actors.passing_time import advance
from ttdlike.app import loop
from ttdlike.cli.main import main
from ttdlike.commands.history import Undo
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.errors import GameError
from ttdlike.folders import first_town
from ttdlike.persist.load import load
from ttdlike.sim.transit import depots


def wait_for_backup(player):
    player.app.frame(5 * 60_000)
    if backup := player.app.autosaver._backup:
        backup.exception()
    player.app.frame(0)


def test_a_backup_is_written_when_due_and_only_if_something_has_changed(player):
    player.play(flat_world())
    player.press(pygame.K_F1)
    wait_for_backup(player)
    assert not (player.saves / "backups").exists()
    player.session.execute(BuildRoad((3, 3), (9, 3), "ROAD"))
    for _ in range(2):
        wait_for_backup(player)
    (backup,) = (player.saves / "backups").iterdir()
    assert load(backup).digest() == player.world.digest()


def test_a_backup_or_a_save_that_fails_tells_the_player(player, monkeypatch):
    def read_only(_):
        raise OSError(30, "Read-only file system")

    player.play(flat_world())
    whole = player.session.path.read_bytes()
    player.session.execute(BuildRoad((3, 3), (9, 3), "ROAD"))
    monkeypatch.setattr(os, "fsync", read_only)
    wait_for_backup(player)
    assert "Read-only" in player.session.messages.notices[-1].text
    player.click("save", "confirm_save")
    assert "Read-only" in player.session.desktop.modal.message
    assert player.session.path.read_bytes() == whole


def test_the_load_window_shows_what_is_in_a_save_and_a_dropped_one_opens(player):
    player.click("save", "confirm_save", "load")
    assert player.widget("about").text.endswith(
        f"1960, 128 x 128, {player.world.population:,} people"
    )
    shown = pygame.display.get_surface().subsurface(player.widget("thumbnail").rect)
    assert pygame.surfarray.array3d(shown).std() > 30
    player.move(player.point_of("load_showcase"))
    player.app.frame(0)
    assert "96 x 96" in player.widget("about").text
    player.post(pygame.DROPFILE, file=str(first_town().with_stem("showcase")))
    assert player.world.size == 96


def test_a_crash_leaves_a_save_and_a_report_that_replays(player, monkeypatch, capsys, tmp_path):
    def frames(application):
        for command in (
            BuildRoad((84, 67), (87, 67), "ELRD"),
            BuildRoad((87, 60), (87, 61), "ELTR"),
            Undo(),
        ):
            application.session.execute(command)
            application.frame(73)
        application.autosaver.back_up().result()
        monkeypatch.setattr(depots, "send_out", lambda _: 1 / 0)
        while True:
            application.frame(100)

    monkeypatch.setattr(loop, "_run", frames)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    monkeypatch.setattr(loop, "user_saves", lambda: player.saves)
    with pytest.raises(GameError, match=r"ZeroDivisionError.*saved as.*crash 1"):
        loop.play(None, [])
    report = tmp_path / "reports" / "crash 1"
    assert "send_out" in (report / "report.txt").read_text()
    replay = ["run", str(report / "before.ttdlike"), "--script", str(report / "commands.jsonl")]
    with pytest.raises(ZeroDivisionError):
        main(replay)
    monkeypatch.undo()
    assert main([*replay, "-o", str(tmp_path / "again")]) == 0
    emergency, again = (
        load(each) for each in (*player.saves.glob("*emergency*"), tmp_path / "again")
    )
    assert (again.tiles.road == emergency.tiles.road).all()
    assert 0 <= again.millis - emergency.millis < 100


def test_the_digest_is_the_same_at_any_frame_rate_and_in_another_process(player):
    steady = load(first_town())
    advance(steady, 12_000)
    player.press(pygame.K_TAB)
    for millis in [7, 93, 16, 84] * 7 + [100]:
        player.session.pass_time(millis)
    script = b'{"do": "wait", "seconds": 12}\n{"show": "summary"}'
    words = [sys.executable, "-m", "ttdlike", "run", first_town(), "--script", "-"]
    other = subprocess.run(
        words, input=script, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert player.world.digest() == steady.digest()
    assert steady.digest() in other.stdout.decode()
