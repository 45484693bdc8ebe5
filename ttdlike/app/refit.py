"""Gives a game in progress the road types, models and designs of a changed list of packs.

A type or model that is in use but no longer in any pack is kept, so nothing built is lost. It is no
longer offered to the player.
"""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from ttdlike.arrays import Ints
from ttdlike.commands.regulation_upkeep import surviving
from ttdlike.content.buildings import MAX_DESIGNS, BuildingDesign
from ttdlike.content.combining import combined
from ttdlike.content.models import Model
from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadTypes
from ttdlike.content.shelters import MAX_SHELTERS, Shelter
from ttdlike.errors import GameError
from ttdlike.language import tr
from ttdlike.packs.library import Library
from ttdlike.sim.citizens import motoring
from ttdlike.sim.citizens.building_designs import take_up
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.sim.transit import depots
from ttdlike.world.spans import Spans
from ttdlike.world.state.people import Setback
from ttdlike.world.state.tiles import TYPE_SHIFT
from ttdlike.world.world import World

_Design = TypeVar("_Design", Shelter, BuildingDesign)


def refit(world: World, library: Library) -> bool:
    """Swap in what a library defines, and say whether any of it differs.

    Too much of anything raises GameError and changes nothing.
    """
    shelters = _merged_designs(world.shelters, library.shelters(), MAX_SHELTERS)
    buildings = _merged_designs(world.building_designs, library.building_designs(), MAX_DESIGNS)
    differs = _swap_types_and_models(world, library)
    world.packs = library.choices()
    if (shelters, buildings) == (world.shelters, world.building_designs):
        return differs
    known = {replace(each, withdrawn=False) for each in world.building_designs}
    world.shelters, world.building_designs = shelters, buildings
    world.drop_caches()
    take_up(world, [number for number, each in enumerate(buildings, 1) if each not in known])
    return True


def _merged_designs(
    old: Iterable[_Design], fresh: Iterable[_Design], most: int
) -> tuple[_Design, ...]:
    """Every design keeps its position, so nothing on the map needs renumbering."""
    designs = {each.key: replace(each, withdrawn=True) for each in old}
    designs |= {each.key: each for each in fresh}
    if len(designs) > most:
        raise GameError(
            tr("With those that it has had, the game would have over {most:,} designs.", most=most)
        )
    return tuple(designs.values())


def _swap_types_and_models(world: World, library: Library) -> bool:
    models, model_numbers = _merged_models(world, library.models())
    types = _merged_types(world, library.road_types(), models)
    if len(types) > MAX_ROAD_TYPES:
        raise GameError(
            tr("With those on the map, that is more than {most} road types.", most=MAX_ROAD_TYPES)
        )
    if (list(types), models) == (list(world.road_types), world.models):
        return False
    _clear_the_road(world, [models[number] for number in model_numbers])
    for table in (world.lines, world.vehicles):
        table.model[1:] = model_numbers[table.model[1:]]
    type_numbers = np.array([types.find(road.label) or 0 for road in world.road_types], np.uint16)
    x, y = np.nonzero(world.tiles.road)
    words = world.tiles.road[x, y]
    world.tiles.road[x, y] = (
        words % (1 << TYPE_SHIFT) | type_numbers[words >> TYPE_SHIFT] << TYPE_SHIFT
    )
    world.road_types, world.models = types, models
    for tile in map(world.tile_at, np.flatnonzero(world.tiles.regulation).tolist()):
        world.tiles.regulation[tile] = surviving(types, world.tiles.get(tile)).pack()
    world.drop_caches()
    spans = world.cached(Spans)
    adjust_to_edit(world, {*zip(x.tolist(), y.tolist(), strict=True), *spans.over, *spans.under})
    return True


def _merged_models(world: World, fresh: Iterable[Model]) -> tuple[tuple[Model, ...], Ints]:
    """The new list of models, and each old model's position in it."""
    vehicles, lines = world.vehicles, world.lines
    owned = vehicles.model[(vehicles.line | vehicles.driver | vehicles.flow) != 0]
    models = {(model.key, model.kind): model for model in fresh}
    for old in (world.models[n] for n in np.union1d(owned, lines.model[lines.owner != 0])):
        models.setdefault((old.key, old.kind), replace(old, withdrawn=True))
    numbered = {identity: number for number, identity in enumerate(models)}
    numbers = [numbered.get((old.key, old.kind), 0) for old in world.models]
    return tuple(models.values()), np.array(numbers)


def _merged_types(world: World, fresh: RoadTypes, models: Iterable[Model]) -> RoadTypes:
    old, words = world.road_types, world.tiles.road
    used = {old[n].label for n in np.unique(words[words != 0] >> TYPE_SHIFT).tolist()}
    used |= {layer for label in used for layer in old.named(label).patterns}
    used |= {surface for label in used if (surface := old.named(label).surface)}
    used |= {model.road_type for model in models if model.withdrawn}
    types = {road.label: road for road in fresh}
    gone = [road for road in old if road.label in used and road.label not in types]
    for label, road in types.items():
        # Vehicles that could drive on a removed type still can.
        kept = tuple(each.label for each in gone if each.label in old.named(label).powered)
        types[label] = replace(road, powered=road.powered + kept)
    types |= {road.label: replace(road, hidden=True) for road in gone}
    for road in gone:
        if road.layers and all(layer in types for layer in road.layers):
            types[road.label] = combined(road.label, *map(types.__getitem__, road.layers))
    return RoadTypes(types.values())


def _fixed_properties(model: Model) -> tuple[object, ...]:
    """The properties of a model that must not change while one of its vehicles is on the road."""
    return model.length_mm, model.capacity, model.road_type, model.battery_kwh


def _clear_the_road(world: World, successors: list[Model]) -> None:
    pairs = zip(world.models, successors, strict=True)
    rebuilt = np.array([_fixed_properties(old) != _fixed_properties(new) for old, new in pairs])
    vehicles, ids = world.vehicles, world.vehicles.on_road()
    ids = ids[rebuilt[vehicles.model[ids]]]
    for vehicle in ids[vehicles.line[ids] != 0].tolist():
        depots.park(world, vehicle)
    motoring.leave(world, ids[vehicles.line[ids] == 0], Setback.NO_PATH)
