"""A new game from its settings."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.arrays import Ints
from ttdlike.content.buildings import BuildingDesign
from ttdlike.content.models import MODELS, Model
from ttdlike.content.road_types import RoadTypes
from ttdlike.language import english
from ttdlike.world.state.table import pack_text
from ttdlike.world.world import MAX_TOWNS, Setup, World
from ttdlike.worldgen import railways, terrain, towns

MAX_POPULATION = 200_000
_TILES_PER_TOWN = 64 * 64
_MOST_TOWNS_BY_DEFAULT = 150

Amount = Annotated[int, Meta(ge=0, le=3)]

# After their colours.
_RIVAL_NAMES = english("Blue Star"), english("Primrose Motors"), english("Green Valley")


class Landscape(Struct, frozen=True):
    hills: Amount = 2
    water: Amount = 1
    towns: Annotated[int, Meta(ge=0, le=MAX_TOWNS)] | None = None  # None: as suits the size
    flat: bool = False  # level, dry and bare, whatever the hills and water
    population: Annotated[int, Meta(ge=1, le=MAX_POPULATION)] | None = None  # of the first town
    rivers: bool = False


def usual_town_count(size: int) -> int:
    return min(size * size // _TILES_PER_TOWN, _MOST_TOWNS_BY_DEFAULT)


def name_rivals(world: World) -> None:
    for rival, name in zip(world.rivals, _RIVAL_NAMES, strict=False):
        world.companies.name[rival] = pack_text(name)


def generate(
    setup: Setup,
    landscape: Landscape,
    road_types: RoadTypes,
    models: Sequence[Model] = MODELS,
    heightmap: Ints | None = None,
    progress: Callable[[float], object] = float,
    building_designs: Sequence[BuildingDesign] = (),
) -> World:
    """Make a world.

    `heightmap` is a grey from 0 to 255 for each corner. `progress` is called with the share of the
    work that is done.
    """
    world = World(setup, road_types, models)
    world.building_designs = tuple(building_designs)
    name_rivals(world)
    if heightmap is not None:
        terrain.shape_from_greys(world, heightmap, landscape.hills)
    elif landscape.flat:
        world.tiles.height[:] = 1
    else:
        terrain.shape_land(world, landscape.hills, landscape.water, landscape.rivers)
    count = usual_town_count(setup.size) if landscape.towns is None else landscape.towns
    towns.found_towns(world, count, landscape.population, lambda done: progress(0.25 + done / 2))
    progress(0.75)
    if not landscape.flat:
        railways.lay_railways(world)
        terrain.plant(world)
    world.drop_caches()
    return world
