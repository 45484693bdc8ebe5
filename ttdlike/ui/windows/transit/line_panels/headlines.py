"""The row of figures at the head of a line's window."""

from ttdlike.language import number, tr, tr_as, tr_count
from ttdlike.queries.lines.figures import LineFigures
from ttdlike.queries.lines.performance import RECENT_MINUTES, performance_of
from ttdlike.sim.economy.finances import line_profits
from ttdlike.sim.economy.goals import mean_over
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Label, Row, Widget
from ttdlike.ui.windows.transit.line_panels.cells import (
    figure,
    minutes_text,
    profit_colour,
    profit_text,
)
from ttdlike.ui.wording import a_day
from ttdlike.world.clock import day_of, month_number
from ttdlike.world.lookup import model_of
from ttdlike.world.world import PLAYER, World


def headlines(world: World, line: int, figures: LineFigures) -> Widget:
    shown = [_lap(figures), _gap(world, line), _carried(world, line), *_profits(world, line)]
    return Row(shown, gap=3)


def _lap(figures: LineFigures) -> Widget:
    caption = tr("lap, {speed:.0f} km/h", speed=figures.speed_kmh)
    hint = tr(
        "From the runs that this line has lately finished, with stops and holding.\n"
        "A goal of speed also counts those still in a queue, and all your other lines"
    )
    return figure("lap", minutes_text(figures.lap_seconds), caption, hint, theme.TEXT)


def _gap(world: World, line: int) -> Widget:
    done, text = performance_of(world, line), tr("not yet")
    if done.gap_seconds:
        text = tr(
            "{mean} \N{PLUS-MINUS SIGN} {spread} s",
            mean=done.gap_seconds,
            spread=done.gap_spread_seconds,
        )
    hint = tr_count(
        "Mean and spread, in the last {count} minute",
        "Mean and spread, in the last {count} minutes",
        RECENT_MINUTES,
    )
    return figure("gap", text, tr_as("between vehicles", "gap"), hint, theme.TEXT)


def _carried(world: World, line: int) -> Widget:
    if model_of(world, line).kind == "lorry":
        crates, hint = number(world.lines.crates.item(line)), tr("Carried since the line opened")
        return figure("crates", crates, tr("crates so far"), hint, theme.TEXT)
    text = tr("{riders:.0f} a min", riders=performance_of(world, line).riders_a_minute)
    hint = tr_count(
        "Boarding, over the last {count} minute",
        "Boarding, over the last {count} minutes",
        RECENT_MINUTES,
    )
    return figure("riders", text, tr("riders"), hint, theme.TEXT)


def _profits(world: World, line: int) -> list[Widget]:
    hint = tr_count(
        "Fares less running costs. A day is {count} month, night and all",
        "Fares less running costs. A day is {count} months, night and all",
        day_of(world).months,
    )
    last, before = line_profits(world, line)
    return [
        figure("profit", profit_text(last), tr("last day"), hint, profit_colour(last)),
        figure("profit_before", profit_text(before), tr("day before"), hint, profit_colour(before)),
    ]


def footnote(world: World, line: int) -> Widget:
    """How long a day is or, where speed is a goal, the figure that counts towards it."""
    rules, month = world.scenario, month_number(world)
    if rules and not rules.outcome and world.lines.owner[line] == PLAYER:
        for goal in rules.goals:
            if goal.measure == "speed" and (kmh := mean_over(world, goal, range(month - 1, month))):
                text = tr("For the goal: the whole fleet did {kmh:.1f} km/h last month.", kmh=kmh)
                return Label(text, theme.ACTIVE, theme.SMALL, name="fleet_speed")
    return Label(a_day(world), theme.QUIET, theme.SMALL)
