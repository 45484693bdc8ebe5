"""Which corners are under water: the sea, rivers, canals and lakes."""

import numpy as np

from ttdlike.arrays import Bools, Floats
from ttdlike.cities.land import coast
from ttdlike.cities.land.areas import Ring, covered, rings_with
from ttdlike.cities.land.drawing import are_on_map, areas_and_middles, points_along, tiles_under
from ttdlike.cities.land.grids import at_corners, mean_around
from ttdlike.cities.osm.extract import Extract, Tags
from ttdlike.cities.summary import Summary
from ttdlike.language import tr

# A little under a half, since the shore is drawn nearer to its wet corner than to its dry one.
_WET_SHARE = 0.45
_SMALLEST_POND = 2  # tiles
_RIVERS, _BROOKS = ("river", "canal", "tidal_channel"), ("stream", "drain", "ditch")
_MOST_STREET_IN_WATER = 0.02


def is_on_the_ground(tags: Tags) -> bool:
    return all(tags.get(key, "no") == "no" for key in ("bridge", "tunnel", "covered"))


def sea_and_rivers(extract: Extract, streets: Bools, summary: Summary) -> Bools:
    """By corner. Rivers are as wide as their mapped banks, and a tile wide at least."""
    size = extract.frame.size
    courses = [way for way in extract.ways_with("waterway") if is_on_the_ground(way.tags)]
    brooks = [way for way in courses if way.tags["waterway"] in _BROOKS]
    brooks = [way for way in brooks if are_on_map(way.points, size).any()]
    summary.leave_out(tr("streams and ditches"), len(brooks), tr("far narrower than a tile"))
    rivers = [way.points for way in courses if way.tags["waterway"] in _RIVERS]
    wet = at_corners(tiles_under(points_along(rivers), size))
    return wet | (coast.sea(extract, streets) > _WET_SHARE)


def lakes(extract: Extract, streets: Bools) -> list[Ring]:
    """The outlines of inland water, river banks included, and of its islands."""
    rings = [r for r in rings_with(extract, "natural", "waterway", "landuse") if _is_water(r.tags)]
    areas = abs(areas_and_middles([ring.points for ring in rings])[0])
    return [
        ring
        for ring, area in zip(rings, areas, strict=True)
        if area >= _SMALLEST_POND and (ring.is_whole or _is_clear_of(streets, ring))
    ]


def low_lying(rings: list[Ring], levels: Floats) -> list[Ring]:
    """The game has one water level. A lake far above it would need a pit larger than itself."""
    areas = abs(areas_and_middles([ring.points for ring in rings])[0])
    shores = (ring.points[are_on_map(ring.points, len(levels))].astype(int) for ring in rings)
    depths = [levels[x, y].min() if len(x) else 0 for x, y in map(np.transpose, shores)]
    return [
        ring
        for ring, area, depth in zip(rings, areas, depths, strict=True)
        if ring.is_hole or depth <= max(2, area**0.5 / 2)
    ]


def flooded(rings: list[Ring], size: int) -> Bools:
    return covered(rings, size + 1, shift=0.5) > _WET_SHARE


def without_specks(wet: Bools) -> Bools:
    """A wet corner all alone would only be a hole in the ground."""
    kept: Bools = wet & (mean_around(wet, 1) > 1.5 / 9)
    return kept


def _is_water(tags: Tags) -> bool:
    return is_on_the_ground(tags) and (
        tags.get("natural") == "water"
        or tags.get("waterway") in ("riverbank", "dock")
        or tags.get("landuse") == "reservoir"
    )


def _is_clear_of(streets: Bools, ring: Ring) -> bool:
    """Whether the guess that closed a ring is a fair one."""
    inside = flooded([ring._replace(is_hole=False)], len(streets) - 1)
    return bool((inside & streets).sum() <= _MOST_STREET_IN_WATER * inside.sum())
