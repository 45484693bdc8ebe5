"""Writes dates in the player's language."""

from datetime import date, datetime

from ttdlike.language import tr, translatable

_MONTHS = (
    translatable("January {year}"),
    translatable("February {year}"),
    translatable("March {year}"),
    translatable("April {year}"),
    translatable("May {year}"),
    translatable("June {year}"),
    translatable("July {year}"),
    translatable("August {year}"),
    translatable("September {year}"),
    translatable("October {year}"),
    translatable("November {year}"),
    translatable("December {year}"),
)


def month_text(day: date) -> str:
    return tr(_MONTHS[day.month - 1], year=day.year)


def short_month_text(day: date) -> str:
    return f"{_short_name(day)} {day.year}"


def moment_text(moment: datetime) -> str:
    day, month, time = f"{moment:%d}", _short_name(moment), f"{moment:%H:%M}"
    return tr("{day} {month} {year}, {time}", day=day, month=month, year=moment.year, time=time)


def _short_name(day: date) -> str:
    # Translators: the twelve months, shortened, with a comma between each and the next.
    return tr("Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec").split(",")[day.month - 1]
