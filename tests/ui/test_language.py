import pygame
import pytest

from tests.support import shuttle
from ttdlike import language
from ttdlike.app import loop
from ttdlike.app.choosing_language import language_for
from ttdlike.errors import GameError
from ttdlike.folders import user_saves
from ttdlike.queries.lines.health import problem_of
from ttdlike.ui.settings import Settings
from ttdlike.ui.windows.game.settings import SettingsWindow


def prefer(monkeypatch, *codes):
    locales = [{"language": code, "country": None} for code in codes]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)


@pytest.mark.parametrize(
    ("setting", "system", "spoken"),
    [
        ("", ["uk"], "uk"),
        ("", ["de", "uk", "en"], "uk"),
        ("", ["en", "uk"], "en"),
        ("", ["de"], "en"),
        ("", [], "en"),
        ("en", ["uk"], "en"),
        ("uk", ["en"], "uk"),
        ("tlh", ["uk"], "uk"),
    ],
)
def test_the_setting_comes_before_the_systems_languages(monkeypatch, setting, system, spoken):
    prefer(monkeypatch, *system)
    assert language_for(Settings(language=setting)) == spoken


def test_a_change_of_language_shows_at_once_and_is_kept(player):
    player.session.desktop.close_all()
    player.session.desktop.open(SettingsWindow(player.session))
    player.app.frame(0)
    digest = player.world.digest()
    player.click("language_more", "language_more")
    shown = [getattr(each, "text", "") for each in player.widget("title_bar").walk()]
    assert "Налаштування" in shown
    assert "Мова" in player.texts(SettingsWindow)
    assert player.world.digest() == digest
    assert '"language": "uk"' in player.saves.with_name("settings.json").read_text()
    player.click("language_less")
    assert "Language" in player.texts(SettingsWindow)


def test_a_lines_problem_is_worded_again(player):
    player.play(shuttle(type="ROAD"))
    assert problem_of(player.world, 1).text.startswith("No wire")
    player.app.settings.language = "uk"
    player.app.frame(0)
    assert "немає дротів" in problem_of(player.world, 1).text


def test_only_the_window_speaks_the_systems_language(monkeypatch):
    prefer(monkeypatch, "uk")
    heard, open_game = [], loop.open_game
    monkeypatch.setattr(
        loop, "open_game", lambda *args: heard.append(language.spoken()) or open_game(*args)
    )
    with pytest.raises(GameError) as refusal:
        loop.play(user_saves() / "absent.ttdlike", [])
    assert heard[0] == "uk"
    assert str(refusal.value).isascii()
    assert language.spoken() == "en"
