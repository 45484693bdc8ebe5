"""The monthly news: models, matches, lines that do badly, and crowded stops."""

from collections.abc import Iterator

import numpy as np

from ttdlike.content.models import LIFE, kind_name
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count
from ttdlike.sim.citizens import matches
from ttdlike.sim.transit import fleet
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.world.availability import invented_types, models_on_sale
from ttdlike.world.clock import MONTH_SECONDS, day_number, month_number, time_at, today
from ttdlike.world.events import News
from ttdlike.world.world import World

_CROWD = 60
_MODELS_NAMED = 4
_MONTHS_OF_NOTICE = (12, matches.FIRST_FANS_LEAVE // MONTH_SECONDS)  # of a match
_MONTHS_BETWEEN_CROWD_NEWS = 3


def of_the_month(world: World) -> Iterator[News]:
    yield from map(News, _inventions(world))
    if today(world).month == 1:
        yield from map(News, _last_orders(world))
    yield from _matches(world)
    yield from _lines_doing_badly(world)
    if month_number(world) % _MONTHS_BETWEEN_CROWD_NEWS == 0:
        yield from _crowds(world)


def _lines_doing_badly(world: World) -> Iterator[News]:
    """Report losses and worn-out vehicles. Each line is reviewed on its anniversary."""
    lines, age = world.lines, month_number(world) - world.lines.opened
    for line in np.flatnonzero((lines.owner != 0) & (age % 12 == 0) & (age > 0)).tolist():
        owner, stops = lines.owner.item(line), lines.stop_list(line)
        tile = world.stops.tile(stops[0]) if stops else None
        if (profit := int(lines.profits[line].sum())) < 0:
            yield News(
                tr(
                    "{line} lost {loss} in the last year.",
                    line=lines.title(line),
                    loss=money_text(-profit),
                ),
                owner,
                tile,
            )
        if (fleet.wear(world, world.vehicles.of_line(line)) > 100).any():
            yield News(
                tr("{line} has worn-out vehicles, which are dear to run.", line=lines.title(line)),
                owner,
                tile,
            )


def _crowds(world: World) -> Iterator[News]:
    """Report each company's most crowded stop, if enough people are waiting there."""
    stops, waiting = world.stops, waiting_at_stops(world) * (world.stops.for_goods == 0)
    for owner in np.unique(stops.owner[waiting >= _CROWD]).tolist():
        stop = int((waiting * (stops.owner == owner)).argmax())
        text = tr_count(
            "{count} person is waiting at {stop}. It needs more vehicles.",
            "{count} people are waiting at {stop}. It needs more vehicles.",
            waiting.item(stop),
            stop=stops.title(stop),
        )
        yield News(text, owner, stops.tile(stop))


def _inventions(world: World) -> list[str]:
    types, date, day = world.road_types, today(world), day_number(world)
    roads = invented_types(world, day) - invented_types(world, day_number(world, months_ago=1))
    news = [
        tr("A new kind of road can be built: {road}.", road=types[index].title)
        for index in sorted(roads)
    ]
    new: dict[str, list[str]] = {}
    for model in world.models:
        is_new = (model.year, 1) == (date.year, date.month) and not model.variant_of
        if is_new and model.kind in LIFE and not model.withdrawn:
            kind = tr(types.named(model.road_type).news_text) or kind_name(model.kind)
            new.setdefault(kind, []).append(model.name)
    for kind, names in new.items():
        if len(names) > 1:
            news.append(
                tr("New {kind} models are on sale: {models}.", kind=kind, models=_a_few_of(names))
            )
        else:
            news.append(
                tr("A new {kind} is on sale: {models}.", kind=kind, models=_a_few_of(names))
            )
    return news


def _last_orders(world: World) -> Iterator[str]:
    for kind in LIFE:
        staying = set(models_on_sale(world, kind, years_ahead=1))
        names = [world.models[n].name for n in models_on_sale(world, kind) if n not in staying]
        if names:
            yield tr(
                "Going off sale at the end of this year: {models} ({kind}).",
                models=_a_few_of(names),
                kind=kind_name(kind),
            )


def _a_few_of(names: list[str]) -> str:
    models = ", ".join(tr("the {model}", model=tr(name)) for name in names[:_MODELS_NAMED])
    more = len(names) - _MODELS_NAMED
    return tr("{models} and {more} more", models=models, more=more) if more > 0 else models


def _matches(world: World) -> Iterator[News]:
    for town in world.cached(matches.gates):
        match = matches.next_match(world, town)
        if (
            match
            and (months := (match.kick_off - world.second) // MONTH_SECONDS) in _MONTHS_OF_NOTICE
        ):
            hour, minute = time_at(world, match.kick_off)
            crowd = matches.expected_crowd(world, town)
            if months == _MONTHS_OF_NOTICE[0]:
                fans = tr_count(
                    "Some {count} fan is expected.", "Some {count} fans are expected.", crowd
                )
            else:
                fans = tr_count(
                    "Some {count} fan is setting out.", "Some {count} fans are setting out.", crowd
                )
            time = f"{hour}:{minute:02}"
            text = tr(
                "Match day in {town}: kick-off is at {time}.",
                town=world.towns.title(town),
                time=time,
            )
            yield News(f"{text} {fans}", tile=match.tile)
