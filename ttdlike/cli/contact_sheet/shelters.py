"""A card for each shelter that a pack adds, at every sort of stop that may have it."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from ttdlike.cli.contact_sheet.exhibit import Exhibit
from ttdlike.cli.contact_sheet.page import Card, Shot, facts_line, years_text
from ttdlike.cli.contact_sheet.stage import Stage, site
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildStation
from ttdlike.content.prices import money_text
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.content.shelters import Shelter
from ttdlike.geometry.edges import NE, NW, SE, SW, neighbour
from ttdlike.render.raster.camera import centre_of

_COLUMNS, _HEIGHT, _TILES_APART, _EYE_METRES = 6, 60, 6, 2.0


class _Setting(NamedTuple):
    caption: str
    edge: int  # that the road leads to
    road_type: str = WIRED_ROAD
    climbs: bool = False
    drive_in: bool = False


_SETTINGS = (
    _Setting("along y", SE),
    _Setting("along x", SW),
    _Setting("rising to NW", NW, climbs=True),
    _Setting("rising to NE", NE, climbs=True),
    _Setting("avenue along y", SE, "AVEW"),
    _Setting("avenue along x", SW, "AVEW"),
    _Setting("drive-in from NE", NE, drive_in=True),
    _Setting("drive-in from SE", SE, drive_in=True),
    _Setting("drive-in from SW", SW, drive_in=True),
    _Setting("drive-in from NW", NW, drive_in=True),
)


def shelter_cards(exhibit: Exhibit) -> list[Card]:
    return [
        Card(
            shelter.name,
            _facts(shelter),
            cells=len(_uses(shelter)),
            columns=_COLUMNS,
            cell_height=_HEIGHT,
            shots=partial(_shots, exhibit, shelter),
        )
        for shelter in exhibit.library.shelters_of(exhibit.slot)
    ]


def _facts(shelter: Shelter) -> str:
    years, seats = (
        years_text(shelter.year, shelter.last_year),
        f"{shelter.capacity} seats" * bool(shelter.capacity),
    )
    return facts_line(shelter.key, years, seats, money_text(shelter.price))


def _uses(shelter: Shelter) -> list[tuple[bool, _Setting]]:
    every = product((False, True), _SETTINGS)
    return [(goods, setting) for goods, setting in every if shelter.suits(setting.drive_in, goods)]


def _shots(exhibit: Exhibit, shelter: Shelter, zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
    stage, stops = Stage(exhibit.library, exhibit.art), []
    for number, (goods, (caption, edge, road, climbs, drive_in)) in enumerate(_uses(shelter)):
        x, y = (_TILES_APART * each for each in divmod(number, _COLUMNS))
        tile = site(x, y)
        if climbs:
            stage.raise_mound(top := neighbour((x, y), edge), top, 1)
        start, end = neighbour(tile, edge, 1 if drive_in else -2), neighbour(tile, edge, 2)
        stage.build(
            BuildRoad(start, end, road),
            BuildStation(tile, road, goods=goods, shelter=shelter.key)
            if drive_in
            else BuildStop(tile, goods, shelter.key),
        )
        stops.append((tile, "lorries, " * goods + caption))
    for tile, caption in stops:
        across, down, up = centre_of(stage.world.tiles, tile)
        yield Shot(stage.photograph((across, down, up + _EYE_METRES), zoom, size), caption)
