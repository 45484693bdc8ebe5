"""How many people a real city gets, how far they walk, and how long their day is."""

import math

from msgspec.structs import replace

from ttdlike.cities.site import Site
from ttdlike.content.town_scale import LONGEST_DAY_STRETCH, LONGEST_DRIVEWAY, TownScale
from ttdlike.language import tr
from ttdlike.worldgen.generate import MAX_POPULATION

_SURE_WALK, _LONGEST_WALK = 10, 25
_TILES_IN_A_RUSH = 128  # that a bus covers, with its stops, in a usual rush hour
# Trips lengthen with the map, but so does the rush, so one figure serves every size.
_PEOPLE_PER_STREET_TILE = 4
SQUARE_METRES_EACH = 45


def scale_for(size: int) -> TownScale:
    """A rush hour lasts about as long as it takes to ride across the map."""
    stretch = min(math.ceil(size / _TILES_IN_A_RUSH), LONGEST_DAY_STRETCH)
    return TownScale(_SURE_WALK, _LONGEST_WALK, stretch, driveway=LONGEST_DRIVEWAY)


def fit_to_streets(site: Site, room: int, real: float, street_tiles: int) -> None:
    """Set how full the homes are, which have so much `room` and really hold `real` people."""
    world, scale = site.world, site.world.setup.scale
    people = min(real, street_tiles * _PEOPLE_PER_STREET_TILE, MAX_POPULATION)
    percent = min(max(int(100 * people / max(room, 1)), 1), scale.percent_lived_in)
    world.setup = replace(world.setup, scale=replace(scale, percent_lived_in=percent))


def report(site: Site, real: float) -> None:
    people, real = site.world.population, float(f"{real:.2g}")
    site.summary.count("citizens", people)
    if people < 0.95 * real:
        site.summary.notes.append(
            tr(
                "The population is scaled to {share:.0%}, which the streets can carry: "
                "{people:,} of the {real:,.0f} or so who would live in these homes.",
                share=people / real,
                people=people,
                real=real,
            )
        )
    elif people:
        site.summary.notes.append(
            tr("The streets can carry everyone, so the population is not scaled.")
        )
