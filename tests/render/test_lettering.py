from threading import Event

import numpy as np
import pygame
import pytest

from ttdlike.render.lettering import fonts
from ttdlike.render.lettering.typesetting import set_text
from ttdlike.ui.kit.theme import Theme

WHITE, IN_NO_FONT = (255, 255, 255), "\N{SIGNWRITING HAND-FIST INDEX}"


def ink(text):
    return pygame.surfarray.array_alpha(set_text(text, WHITE, 20).picture)


def needs_a_font_for(text):
    if fonts.OWN in map(fonts.font_for, text):
        pytest.skip(f"this system has no font for {text}")


def test_the_bundled_font_has_vietnamese_greek_and_cyrillic():
    assert set(map(fonts.font_for, "Hà Nội Đỗ Αθήνα Ґудзь Їжак Њива Łódź €…")) == {fonts.OWN}
    assert not fonts.has_letter(fonts.OWN, "თ")


def test_an_accent_typed_apart_from_its_letter_draws_the_same():
    assert np.array_equal(ink("No\u0323\u0302i"), ink("Nội"))


@pytest.mark.parametrize("one, other", ["თბ", "北京", "서울", "של"])
def test_other_scripts_draw_as_letters_and_leave_the_latin_beside_them_alone(one, other):
    needs_a_font_for(one + other)
    latin, first, second = ink("Line 7 "), ink("Line 7 " + one), ink("Line 7 " + other)
    assert not np.array_equal(first, second), "boxes would be alike"
    assert np.array_equal(first[: len(latin) - 2], latin[:-2])


def test_hebrew_words_run_from_right_to_left():
    needs_a_font_for("תלאביב")
    second = ink("אביב")
    assert np.array_equal(ink("תל אביב")[: len(second) - 2], second[:-2])


def test_wrapping_breaks_a_word_that_is_too_long_and_loses_no_letter():
    whole = set_text("W" * 40, WHITE, 20).picture
    wrapped, is_cut, _ = set_text("W" * 40, WHITE, 20, whole.width // 4 + 2)
    assert wrapped.height == 4 * whole.height and wrapped.width <= whole.width // 4 + 2
    assert not is_cut
    two, is_cut, _ = set_text("W" * 40, WHITE, 20, whole.width // 4 + 2, most_lines=2)
    assert is_cut and two.height == 2 * whole.height


def test_a_frame_does_not_wait_for_the_search_for_a_font(monkeypatch):
    may_end, found = Event(), Event()
    monkeypatch.setattr(fonts, "_used", [])
    monkeypatch.setattr(fonts, "_searches", {})
    monkeypatch.setattr(fonts, "_system_fonts", lambda: [] if may_end.wait(10) else None)
    monkeypatch.setattr(fonts, "_on_found", found.set)
    look = Theme((1280, 720))
    assert not pygame.surfarray.array_alpha(look.text(IN_NO_FONT)).any()
    may_end.set()
    assert found.wait(10)
    assert pygame.surfarray.array_alpha(look.text(IN_NO_FONT)).any()
