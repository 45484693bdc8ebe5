"""What the windows' figures and lists include, and how they are rounded."""

import pygame
import pytest

from tests.support import flat_world, wait
from ttdlike.errors import GameError
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.sim.economy.calendar import begin_month
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter, portion
from ttdlike.ui.windows.company.finances import NIGHT_SHADE, FinancesWindow
from ttdlike.ui.windows.company.news import NewsWindow
from ttdlike.world.events import LONGEST_NEWS, NEWS_KEPT, News
from ttdlike.world.state.accounts import Heading


@pytest.mark.parametrize(
    ("amount", "percent"), [(0, 0), (1, 1), (350, 50), (698, 99), (700, 100), (900, 100)]
)
def test_rounding_never_makes_a_share_look_empty_or_whole(amount, percent):
    assert portion(amount, 700, 100) == percent


def test_a_meter_is_empty_or_full_only_when_its_amount_is(player):
    for amount, filled in ((0, 0), (1, 1), (698, 119), (700, 120)):
        screen, bar = pygame.Surface((120, 40)), meter(amount, 700, theme.GOOD)
        bar.rect = screen.get_rect()
        bar.draw(screen, player.session.desktop.theme, None)
        assert [screen.get_at((x, 0))[:3] for x in range(120)].count(theme.GOOD) == filled


def test_the_last_day_is_forty_whole_months_and_the_day_before_has_what_is_left(player):
    world = flat_world()
    for _ in range(43):
        world.companies.book(1, Heading.FARES, 100)
        world.millis += 60_000
        begin_month(world)
    world.companies.book(1, Heading.FARES, 7)
    player.play(world)
    player.click("finances")
    assert player.texts(FinancesWindow)[3:15] == [
        *("Last day", "Day before"),
        *("", "", "", "(40 months)", "(3 of 40)"),
        *("Fares", "$7", "$100", "$4,000", "$300"),
    ]
    chart = pygame.display.get_surface().subsurface(player.widget("months").rect)
    shaded = [chart.get_at((x, 0))[:3] == NIGHT_SHADE for x in range(chart.width)]
    assert shaded[-1] and not shaded[-30] and 0.04 < sum(shaded) / chart.width < 0.1


def test_news_from_a_game_without_a_window_is_there_after_loading(player):
    world = flat_world(year=1974)
    wait(world, 14 * 60)
    world.report(News("For another company", 2))
    player.play(world)
    player.click("news")
    assert player.texts(NewsWindow)[-2:] == [
        "Jan 1975",
        "A new kind of road can be built: Smooth asphalt.",
    ]
    assert "For another company" not in player.texts(NewsWindow)


def test_the_news_in_a_save_is_bounded_and_checked_and_not_in_the_digest(tmp_path):
    world, path = flat_world(), tmp_path / "game"
    digest = world.digest()
    for _ in range(NEWS_KEPT + 1):
        world.report(News("x" * 1_000))
    save(world, path)
    assert [len(each.text) for each in load(path).news] == [LONGEST_NEWS] * NEWS_KEPT
    assert load(path).digest() == digest
    world.report(News("Far away", tile=(64, 0)))
    save(world, path)
    with pytest.raises(GameError, match="news is of a place off the map"):
        load(path)
