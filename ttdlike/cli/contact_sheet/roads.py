"""A card for each road type that a pack adds or repaints: a scene with every piece of it."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ttdlike.cli.contact_sheet.exhibit import Exhibit
from ttdlike.cli.contact_sheet.page import Card, Shot, facts_line
from ttdlike.cli.contact_sheet.stage import Stage, above, site
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge, BuildTunnel
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.content.road_types import RoadType
from ttdlike.geometry.edges import ALONG_X
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.library import Library
from ttdlike.packs.native.manifest import ROAD_GROUPS
from ttdlike.world.lookup import trolley_types
from ttdlike.world.state.tiles import Cover

TOWN_ZONE = 3
# The groups that the scene shows.
IN_THE_SCENE = (
    "road", "overlay", "one_way", "hangers", "masts", "furniture", "bridge", "bridge_frame",
    "tunnel", "portal", "crossing", "depot", "stop", "forecourt",
)  # fmt: skip
_HEIGHT = 352  # pixels at 1x
# Tiles from and to: a cross over a hill, a grid of streets, and two yards.
_ROADS = (
    ((0, 2), (4, 2)), ((2, 0), (2, 4)),
    *(((4, at), (8, at)) for at in (4, 6, 8)), *(((at, 4), (at, 8)) for at in (4, 6, 8)),
    ((3, -2), (4, -2)), ((-2, 3), (-2, 4)),
)  # fmt: skip
_DEPOTS = (2, -2), (5, -2), (-2, 2), (-2, 5)


def road_cards(exhibit: Exhibit) -> list[Card]:
    library, slot, art = exhibit.library, exhibit.slot, exhibit.art
    labels = [label for report in library.reports(slot) for label in report.road_labels]
    for offer in exhibit.usual_offers:
        if offer.group in ROAD_GROUPS:
            labels += offer.names or ["ROAD"]
    types = library.road_types()
    wired = trolley_types(Stage(library, art).world)
    return [
        Card(
            types[index].title,
            _facts(types[index], index in wired),
            cells=1,
            columns=1,
            cell_height=_HEIGHT,
            shots=partial(_shots, library, art, types[index].label),
        )
        for index in dict.fromkeys(map(types.find, labels))
        if index is not None
    ]


def _facts(road: RoadType, is_wired: bool) -> str:
    facts = [road.label, "track" if road.is_track else "road"]
    facts.append(f"{road.speed_limit / 2:g} km/h" if road.speed_limit else "no speed limit")
    return facts_line(*facts, "powers trolleybuses" * is_wired)


def _shots(
    library: Library, art: Art, label: str, zoom: int, size: tuple[int, int]
) -> Iterator[Shot]:
    stage = Stage(library, art)
    tiles = stage.world.tiles
    for hill in ((2, 2), (7, 1), (5, 11)):
        stage.raise_mound(hill, hill, 1)
    stage.build(
        *(BuildRoad(site(*start), site(*end), label) for start, end in _ROADS),
        BuildRoad(site(6, 6), site(6, 8), label, one_way=True),
        BuildTunnel(site(6, 1), label),
        BuildTunnel(site(5, 10), label),
        BuildBridge(site(11, 4), site(11, 6), label),
        BuildBridge(site(0, 7), site(2, 7), label),
        *(BuildDepot(site(*tile), label) for tile in _DEPOTS),
        BuildStop(site(7, 8)),
        BuildStop(site(4, 7)),
        BuildStop(site(7, 4), goods=True),
        BuildStation(site(9, 8), label),
        BuildStation(site(8, 9), label, goods=True),
    )
    left, top = site(4, 4)
    tiles.zone[left:, top:] = np.where(tiles.road[left:, top:], TOWN_ZONE, 0)
    for x in (7, 8, 9):
        tiles.cover[site(x, 5)], tiles.detail[site(x, 5)] = Cover.RAIL, ALONG_X
    yield Shot(stage.photograph(above(4.6, 4.6), zoom, size))
