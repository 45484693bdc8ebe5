"""Lays the streets of an extract."""

from itertools import pairwise

from ttdlike.cities.osm.highways import is_public
from ttdlike.cities.progress import Progress
from ttdlike.cities.site import Site
from ttdlike.geometry.edges import edge_between
from ttdlike.world.availability import town_road_type
from ttdlike.world.state.tiles import TOWN, Road


def lay_streets(site: Site, progress: Progress) -> None:
    tiles, road_type = site.world.tiles, town_road_type(site.world)
    progress(0, "Laying streets")
    for way in site.extract.ways:
        if not (is_public(way.tags) or way.tags.get("railway") == "tram"):
            continue
        corners = (way.points // 2 * 2).astype(int).tolist()
        path = [(corners[0][0], corners[0][1])]
        for x, y in corners:
            while (at := path[-1]) != (x, y):
                dx, dy = (x > at[0]) - (x < at[0]), (y > at[1]) - (y < at[1])
                path.append((at[0] + dx, at[1]) if dx else (at[0], at[1] + dy))
        for a, b in pairwise(path):
            if all(
                tiles.contains(t) and min(tiles.corners(t)) == max(tiles.corners(t)) > 0
                for t in (a, b)
            ):
                site.way_tiles.setdefault(way.id, []).append(a)
                for here, there in ((a, b), (b, a)):
                    pieces = tiles.road_at(here).pieces | 1 << edge_between(here, there)
                    tiles.road[here] = Road(pieces, TOWN, road_type).pack()
    site.summary.count("road_tiles", int((tiles.road != 0).sum()))
