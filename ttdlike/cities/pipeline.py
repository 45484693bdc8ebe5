"""An import from start to finish."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ttdlike.cities.land import srtm
from ttdlike.cities.land.railways import lay_railways
from ttdlike.cities.land.relief import shape_land
from ttdlike.cities.osm.extract import CREDIT, Extract
from ttdlike.cities.osm.survey import survey
from ttdlike.cities.progress import Progress, part_of, unwatched
from ttdlike.cities.site import Order, Site
from ttdlike.cities.streets.laying import lay_streets
from ttdlike.cities.town.population import scale_for
from ttdlike.cities.town.settling import found_town, settle
from ttdlike.cities.transit.gtfs.reader import check_timetable
from ttdlike.cities.transit.network import inherit_network
from ttdlike.content.models import Model
from ttdlike.content.road_types import RoadTypes
from ttdlike.language import tr
from ttdlike.world import invariants
from ttdlike.world.state.real_place import RealPlace
from ttdlike.world.world import Setup, World
from ttdlike.worldgen.generate import name_rivals

# Each with roughly its part of the time.
_STEPS: tuple[tuple[Callable[[Site, Progress], object], int], ...] = (
    (shape_land, 1),
    (lay_streets, 4),
    (lay_railways, 1),
    (found_town, 0),
    (inherit_network, 3),
    (settle, 2),
)


def read_place(order: Order, size: int, progress: Progress = unwatched) -> Extract:
    from ttdlike.cities.osm.reader import read_extract  # osmium is slow to import

    check_timetable(order.gtfs)
    sheets = srtm.sheets_in(order.elevation)
    surveying = 0.0 if order.at else 0.3
    at = order.at or survey(order.osm, part_of(progress, 0, surveying)).middle(size)
    check_timetable(order.gtfs, at, size)
    srtm.require_cover(sheets, *at)
    return read_extract(order.osm, at, size, part_of(progress, surveying, 1))


def with_driving_side(setup: Setup, extract: Extract) -> Setup:
    return replace(setup, left_hand=setup.left_hand or bool(extract.left_hand))


def build_city(
    order: Order,
    extract: Extract,
    setup: Setup,
    road_types: RoadTypes,
    models: Sequence[Model],
    progress: Progress = unwatched,
) -> Site:
    world = World(replace(setup, scale=scale_for(setup.size)), road_types, models)
    world.real_place = RealPlace(extract.frame, CREDIT)
    name_rivals(world)
    site, done, whole = Site(order, extract, world), 0, sum(part for _, part in _STEPS)
    site.summary.notes.append(_driving_side_note(setup, extract))
    for step, part in _STEPS:
        step(site, part_of(progress, done / whole, (done := done + part) / whole))
        world.drop_caches()
    invariants.check(world)
    return site


def _driving_side_note(setup: Setup, extract: Extract) -> str:
    if setup.left_hand:
        return tr("Traffic keeps left.")
    if extract.left_hand is None:
        return tr("Traffic keeps right, since the file does not tell.")
    return tr("Traffic keeps right.")
