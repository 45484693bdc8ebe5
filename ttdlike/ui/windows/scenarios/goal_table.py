"""A scenario's goals as a table, with the rule for its stars."""

from ttdlike.content.scenarios import AT_MOST, MEANS, MOST_STARS, Goal, Scenario
from ttdlike.language import tr, tr_count
from ttdlike.sim.economy.goals import mean_over, months_judged, progress, stars_at, stars_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget
from ttdlike.ui.windows.scenarios import goal_wording as words
from ttdlike.ui.windows.scenarios.stars import Stars
from ttdlike.ui.wording import months_text
from ttdlike.world.world import World

WIDTH = 540
_CELL, _NOW, _TITLE = 72, 100, 196
_LETTERS_IN_A_CELL = 8
_LATELY = 3  # months


def goal_table(world: World, scenario: Scenario) -> Widget:
    if scenario.is_race:
        rows = [*(_race_row(world, goal) for goal in scenario.goals), _race_rule(scenario)]
    else:
        now = Label(
            tr("Result") if scenario.outcome else tr("Now"), theme.QUIET, centred=True, width=_NOW
        )
        stars = (Stars(n, n, centred=True, width=_CELL) for n in range(1, MOST_STARS + 1))
        rows = [Row([Widget(grow=True), now, *stars], gap=4)]
        rows += [_graded_row(world, scenario, goal) for goal in scenario.goals]
        if not scenario.outcome:
            rule = tr(
                "You are judged when the time is up, and earn the stars of your weakest goal."
            )
            rows.append(Label(rule, theme.QUIET, theme.SMALL, WIDTH, name="star_rule"))
            for run in sorted({goal.over for goal in scenario.goals if goal.measure in MEANS}):
                hours = words.judged_hours_text(world, scenario, run)
                rows.append(Label(hours, theme.ACTIVE, theme.SMALL, WIDTH, name="judged_hours"))
    return Column(rows, width=WIDTH)


def _caption(world: World, goal: Goal) -> Column:
    hint = words.goal_hint(goal)
    title = Label(words.goal_title(world, goal), max_width=_TITLE, tooltip=hint)
    terms = Label(words.goal_terms(goal), theme.QUIET, theme.SMALL, tooltip=hint)
    return Column([title, terms], gap=1, grow=True)


def _race_row(world: World, goal: Goal) -> Widget:
    figure = progress(world, goal)
    now, wanted = (words.figure_text(goal.measure, each) for each in (figure, goal.amount))
    colour = theme.GOOD if stars_for(world, goal) else theme.TEXT
    if goal.measure in AT_MOST or goal.measure in MEANS:
        return Row(
            [
                _caption(world, goal),
                Label(tr("{figure} now; goal {goal}", figure=now, goal=wanted), colour),
            ]
        )
    bar = meter(max(0, int(figure or 0)), goal.amount, theme.GOOD)
    count = Label(tr("{part} of {whole}", part=now, whole=wanted), colour, centred=True)
    return Row([_caption(world, goal), Column([count, bar], gap=1, width=200)])


def _race_rule(scenario: Scenario) -> Widget:
    parts: list[Widget] = [Label(tr("Win within"), theme.QUIET, grow=True)]
    for stars, months in enumerate(scenario.race_months, 1):
        parts += [Widget(width=8), Stars(stars, stars), Label(months_text(months))]
    return Row(parts, gap=4, name="star_rule")


def _graded_row(world: World, scenario: Scenario, goal: Goal) -> Widget:
    figure = progress(world, goal)
    reached = stars_at(goal, figure)
    text = words.figure_text(goal.measure, figure)
    colour = theme.GOOD if reached else theme.QUIET if figure is None else theme.BAD
    now: list[Widget] = [Label(text, colour, centred=True, grow=True)]
    caption = _caption(world, goal)
    # A long mean is slow to show what a change has done.
    months = months_judged(world, goal)
    if goal.measure in MEANS and len(months) > _LATELY and not scenario.outcome:
        lately = mean_over(world, goal, months[-_LATELY:])
        text = tr("lately {figure}", figure=words.figure_text(goal.measure, lately))
        hint, is_slipping = (
            tr_count("Over the last {count} month", "Over the last {count} months", _LATELY),
            stars_at(goal, lately) < reached,
        )
        ink = theme.BAD if is_slipping else theme.QUIET
        now.append(Label(text, ink, theme.SMALL, centred=True, tooltip=hint))
        if is_slipping:
            hint = tr_count(
                "Over the last {count} month it has not been good enough for the stars that it "
                "now holds.\nThe goal: {terms}",
                "Over the last {count} months it has not been good enough for the stars that it "
                "now holds.\nThe goal: {terms}",
                _LATELY,
                terms=words.goal_terms(goal),
            )
            caption.children[-1:] = [
                Label(
                    tr("Slipping: a star is at risk"),
                    ink,
                    theme.SMALL,
                    name=f"slipping_{goal.measure}",
                    tooltip=hint,
                )
            ]
    cells = (_cell(goal, amount, n < reached) for n, amount in enumerate(goal.amounts))
    return Row([caption, Column(now, gap=1, width=_NOW), *cells], gap=4)


def _cell(goal: Goal, amount: int, is_reached: bool) -> Widget:
    text = words.figure_text(goal.measure, amount)
    size = theme.SMALL if len(text) > _LETTERS_IN_A_CELL else theme.NORMAL
    label = Label(text, theme.EDGE if is_reached else theme.TEXT, size, centred=True, grow=True)
    return Row([label], width=_CELL, fill=theme.GOOD if is_reached else theme.TITLE)
