"""Imports a sketch whole, and reads what was made."""

from pathlib import Path

from tests.support import road_types
from ttdlike.cities.pipeline import build_city
from ttdlike.cities.site import Order
from ttdlike.content.buildings import BUILDINGS
from ttdlike.content.models import MODELS
from ttdlike.world.state.tiles import Cover, building_kind
from ttdlike.world.world import Setup


def imported(sketch, *elevation, **setup):
    order = Order(Path("Little Snoring.osm"), elevation=elevation, lines=False)
    setup = Setup(sketch.frame.size, **setup)
    return build_city(order, sketch.extract(), setup, road_types(), MODELS)


def box(first, last):
    """An outline round these tiles and those between, anticlockwise."""
    (x, y), (far_x, far_y) = (first[0] - 0.5, first[1] - 0.5), (last[0] + 0.5, last[1] + 0.5)
    return (x, y), (far_x, y), (far_x, far_y), (x, far_y), (x, y)


def kind_at(world, tile):
    if world.tiles.cover[tile] != Cover.BUILDING:
        return None
    return BUILDINGS[building_kind(world.tiles.detail.item(tile))].key


def left_out(site, what):
    return sum(each.count for each in site.summary.left_out if each.what == what)
