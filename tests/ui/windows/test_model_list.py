import pygame
import pytest
from msgspec.structs import replace

from tests.support import art, shuttle
from ttdlike.content.models import MODELS
from ttdlike.packs.graphics.variables import NO_TILE
from ttdlike.render.portraits import portrait
from ttdlike.ui.windows.transit import models
from ttdlike.ui.windows.transit.model_list import ModelList
from ttdlike.ui.windows.transit.models import ModelDialog

BY_KEY = {model.key: model for model in MODELS}


def trolleybus(key, **fields):
    return replace(BY_KEY["trolley_classic"], key=key, like="trolley_classic", **fields)


FAMILY = [
    trolleybus("parent", name="Škoda 9Tr", year=2030, capacity=70),
    trolleybus("short", name="Škoda 9Tr, short", year=2031, capacity=50, variant_of="parent"),
    trolleybus(
        "long",
        name="Škoda 9Tr, long",
        year=2040,
        capacity=99,
        notes="Low floor",
        variant_of="parent",
    ),
]
CROWD = [trolleybus(f"t{n}", name=f"Type {n}", year=1600 + n, price=9 + n) for n in range(300)]


@pytest.fixture
def chosen(player):
    """The keys chosen in an open list of 311 trolleybuses."""
    world, keys = shuttle(), []
    world.models = (*world.models, *FAMILY, *CROWD)
    player.play(world)
    player.session.desktop.open(
        ModelDialog(player.session, "trolleybus", lambda model: keys.append(model.key))
    )
    return keys


def shown(player):
    widgets = player.session.desktop.find(ModelDialog).content().walk()
    return [each.name[6:] for each in widgets if each.name.startswith("model_")]


def test_variants_fold_under_their_parent_until_they_are_asked_for(player, chosen):
    assert shown(player)[:2] == ["parent", "battery_long"]
    assert player.widget("variants_parent").text == "+2"
    player.click("variants_parent")
    assert shown(player)[:4] == ["parent", "long", "short", "battery_long"]
    player.click("model_short")
    assert chosen == ["short"] and not player.session.desktop.modal


def test_a_heading_sorts_and_a_second_click_reverses(player, chosen):
    player.click("sort_price")
    assert shown(player) == [f"t{n}" for n in range(8)]
    player.click("sort_price")
    assert shown(player)[0] == "battery_long"


def test_typing_searches_without_moving_the_window_and_enter_chooses(player, chosen):
    box = player.widget("text").rect
    player.type("SHORT skoda")
    assert shown(player) == ["short"] and player.widget("found").text == "1 of 311"
    assert player.widget("text").rect == box
    player.type("x")
    player.press(pygame.K_RETURN)
    assert shown(player) == chosen == []
    player.press(pygame.K_BACKSPACE)
    player.press(pygame.K_RETURN)
    assert chosen == ["short"]


def test_a_pack_s_notes_are_searched_and_shown(player, chosen):
    player.type("floor")
    assert shown(player) == ["long"] and player.widget("note").text == "Low floor"
    assert player.widget("model_long").tooltip.endswith("Low floor")


def test_the_keys_reach_a_variant_and_the_end_of_a_page(player, chosen):
    for key in (pygame.K_DOWN, pygame.K_RIGHT, pygame.K_PAGEDOWN):
        player.press(key)
    assert shown(player)[0] == "long" and player.widget(f"model_{shown(player)[-1]}").active
    for key in (pygame.K_PAGEUP, pygame.K_DOWN, pygame.K_RETURN):
        player.press(key)
    assert chosen == ["long"]


def test_variants_whose_parent_is_off_sale_still_fold_together():
    ((head, _, variants, _),) = ModelList().entries(FAMILY[1:], "")
    assert (head.key, variants) == ("long", 1)


def test_models_of_one_name_and_year_fold_together_too():
    twins = [
        trolleybus(key, name="Twin", year=year) for key, year in zip("abc", (1, 1, 2), strict=True)
    ]
    assert [(e.model.key, e.variants) for e in ModelList().entries(twins, "")] == [
        ("c", 0),
        ("a", 1),
    ]


def test_a_picture_shows_every_section_to_one_scale():
    short, long = (
        portrait(art(), BY_KEY[key], (255, 0, 0), NO_TILE).width / BY_KEY[key].length_mm
        for key in ("tram_classic", "tram_multi")
    )
    assert long == pytest.approx(short, rel=0.15)


def test_the_pictures_are_made_over_several_frames_though_the_game_is_still(
    player, chosen, monkeypatch
):
    made = []
    monkeypatch.setattr(models, "_PICTURE_SECONDS_A_FRAME", 0)
    monkeypatch.setattr(models, "portrait", lambda *a: made.append(a[1]) or portrait(*a))
    player.move((5, 5))
    assert len(made) == 1
    for _ in range(12):
        player.app.frame(0)
    assert [model.key for model in made] == shown(player)
    assert not player.session.desktop.find(ModelDialog).is_busy
