"""Starting a game, new or saved, together with its packs. Needs no window."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ttdlike.content.packs import PackChoice
from ttdlike.errors import GameError
from ttdlike.packs.library import Library
from ttdlike.persist.load import load
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.world.world import Setup, World
from ttdlike.worldgen.generate import Landscape, generate


class Game(NamedTuple):
    world: World
    library: Library
    warnings: list[str]


def new_game(setup: Setup, landscape: Landscape, packs: Sequence[Path] = ()) -> Game:
    library = Library(packs)
    world = generate(setup, landscape, library.road_types())
    world.packs = tuple(PackChoice(str(path)) for path in library.packs)
    warnings = list(library.warnings)
    if landscape.towns and (founded := len(world.towns) - 1) < landscape.towns:
        warnings.append(f"The map has room for only {founded} of {landscape.towns} towns.")
    return Game(world, library, warnings)


def open_game(path: Path, packs: Sequence[Path] = ()) -> Game:
    """A save with the packs that it remembers, and then `packs` on top."""
    world = load(path)
    added = Library(packs)
    road_types = added.road_types(world.road_types)
    if list(road_types) != list(world.road_types):
        world.road_types = road_types
        adjust_to_edit(world, {(x, y) for x, y in np.argwhere(world.tiles.road).tolist()})

    warnings, usable = list(added.warnings), []
    for pack in (Path(choice.path) for choice in world.packs):
        try:
            usable += Library([pack]).packs
        except GameError as error:
            warnings.append(f"{error}. The map opens with the bundled art in its place.")
    world.packs = tuple(dict.fromkeys([*world.packs, *(PackChoice(str(p)) for p in added.packs)]))
    return Game(world, Library([*usable, *added.packs]), warnings)
