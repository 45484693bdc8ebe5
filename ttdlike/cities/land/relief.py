"""Gives the map its water and its heights, before any street is laid."""

import numpy as np

from ttdlike.arrays import Bools, Floats
from ttdlike.cities.land import srtm, water
from ttdlike.cities.land.drawing import points_along, tiles_under
from ttdlike.cities.land.grids import corners_of, gaps_filled, mean_around, widened
from ttdlike.cities.osm.highways import is_public
from ttdlike.cities.progress import Progress
from ttdlike.cities.site import Site
from ttdlike.geometry.scale import LEVEL
from ttdlike.language import tr
from ttdlike.world.state.tiles import MAX_LEVEL
from ttdlike.worldgen.terrain import limit_slopes

# Nearly all streets lie within this many levels. The rest are left for the hills behind them.
_TOWN_LEVELS, _MOST_STREETS = 18, 95
_TILES_PER_STREET_LEVEL = 2
_SMOOTHING = 3  # tiles. The radar saw roofs and treetops


def shape_land(site: Site, progress: Progress) -> None:
    progress(0, tr("Shaping the land"))
    extract, size, summary = site.extract, site.world.size, site.summary
    ways = (way for way in extract.ways_with("highway") if is_public(way.tags))
    on_land = points_along([way.points for way in ways if water.is_on_the_ground(way.tags)])
    streets = tiles_under(on_land + 0.5, size + 1)
    wet, lakes = water.sea_and_rivers(extract, streets, summary), water.lakes(extract, streets)
    progress(0.5, tr("Shaping the land"))
    levels = np.zeros(wet.shape)
    if site.order.elevation:
        levels = _real_levels(site, streets, wet)
        low = water.low_lying(lakes, levels)
        summary.leave_out(
            tr("ponds"), len(lakes) - len(low), tr("far above the map's one water level")
        )
        lakes = low
    wet = water.without_specks((wet | water.flooded(lakes, size)) & ~streets)
    site.world.tiles.height[:] = _eased(levels, wet, widened(streets, 2))
    summary.count("water_tiles", corners_of(wet).all(0).sum())


def _real_levels(site: Site, streets: Bools, wet: Bools) -> Floats:
    """Levels above the lowest land, squeezed to fit if they must be."""
    metres = srtm.metres_at_corners(srtm.sheets_in(site.order.elevation), site.extract.frame)
    if percent := round(100 * np.isnan(metres[~wet]).mean()):
        site.summary.notes.append(
            tr("{percent}% of the land had no height, and follows the nearest.", percent=percent)
        )
    metres = mean_around(mean_around(gaps_filled(metres), _SMOOTHING), _SMOOTHING)
    metres = (metres - np.percentile(metres, 1)).clip(0)
    town = np.percentile(metres[streets], _MOST_STREETS) if streets.any() else metres.max()
    per_level = max(LEVEL, town / _TOWN_LEVELS)
    if per_level > LEVEL * 1.05:
        site.summary.notes.append(
            tr("The hills have {share:.0%} of their real height.", share=LEVEL / per_level)
        )
    levels, spare = metres / per_level, MAX_LEVEL - 1 - _TOWN_LEVELS
    excess = (levels - _TOWN_LEVELS).clip(0)
    squeezed: Floats = levels - excess + excess * spare / max(excess.max(), spare)
    return squeezed


def _eased(levels: Floats, wet: Bools, near_streets: Bools) -> Floats:
    """Whole levels with no cliff, which climb gently wherever there are streets."""
    run = _TILES_PER_STREET_LEVEL
    gentle = limit_slopes(np.where(wet, run - 1, np.round((levels + 1.5) * run - 0.5))) // run
    return limit_slopes(np.where(near_streets | wet, gentle, np.round(levels + 1)))
