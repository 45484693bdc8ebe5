"""What the turn of a month brings: bills, and news of inventions."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content import prices
from ttdlike.sim.physics import Specs
from ttdlike.world.availability import invented_types
from ttdlike.world.clock import day_number, today
from ttdlike.world.events import News
from ttdlike.world.spans import Spans
from ttdlike.world.tiles import PIECE_MASK, TOWN, TYPE_SHIFT, owners_of
from ttdlike.world.world import World

_PIECES_IN = np.array([pieces.bit_count() for pieces in range(16)])


def begin_month(world: World) -> None:
    vehicles, money = world.vehicles, world.companies.money
    ids = vehicles.on_road()
    line, cost = vehicles.line[ids], world.cached(Specs).monthly_cost[vehicles.model[ids]]
    np.add.at(world.lines.running_costs, line, cost)
    np.subtract.at(money, world.lines.owner[line], cost)
    money[1:] -= world.cached(road_upkeep)[1 : len(money)]
    world.events.extend(map(News, _inventions(world)))


def road_upkeep(world: World) -> Ints:
    """A month's, by owner."""
    roads, spans = world.tiles.road, world.cached(Spans)
    spanned = [roads.item(span.start) for span in (*spans.over.values(), *spans.under.values())]
    words = np.append(roads[roads != 0], np.array(spanned, roads.dtype))
    factors = np.array([road.upkeep_factor for road in world.road_types])
    totals = np.zeros(TOWN + 1, np.int64)
    np.add.at(
        totals, owners_of(words), factors[words >> TYPE_SHIFT] * _PIECES_IN[words & PIECE_MASK]
    )
    return totals // prices.UPKEEP_DIVISOR


def _inventions(world: World) -> list[str]:
    types, date, day = world.road_types, today(world), day_number(world)
    roads = invented_types(world, day) - invented_types(world, day_number(world, months_ago=1))
    news = [f"A new kind of road can be built: {types[index].title}." for index in sorted(roads)]
    for model in world.models:
        if (model.year, 1) == (date.year, date.month):
            noun = types.named(model.road_type).news_text or model.kind
            news.append(f"A new {noun} is on sale: the {model.name}.")
    return news
