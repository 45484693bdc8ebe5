"""Starts a game, new or saved, together with its packs. This needs no window."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ttdlike.app.refit import refit
from ttdlike.cities.progress import Progress, part_of, unwatched
from ttdlike.cities.site import Order
from ttdlike.cities.summary import Summary
from ttdlike.language import tr, tr_count
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot
from ttdlike.persist.heightmaps import read_heightmap
from ttdlike.persist.load import load
from ttdlike.world.world import Setup, World
from ttdlike.worldgen.generate import Landscape, generate


class Game(NamedTuple):
    world: World
    library: Library
    warnings: list[str]


def new_game(
    setup: Setup,
    landscape: Landscape,
    library: Library | None = None,
    heightmap: Path | None = None,
    progress: Callable[[float], object] = float,
) -> Game:
    library = Library(library.slots if library else (), library, setup.left_hand)
    greys = read_heightmap(heightmap, setup.size) if heightmap else None
    content = library.road_types(), library.models()
    world = generate(setup, landscape, *content, greys, progress, library.building_designs())
    world.packs, world.shelters = library.choices(), library.shelters()
    warnings = [line for slot in library.slots for line in library.warnings(slot)]
    if landscape.towns and (founded := len(world.towns) - 1) < landscape.towns:
        warnings.append(
            tr_count(
                "The map has room for only {founded} of {count} town.",
                "The map has room for only {founded} of {count} towns.",
                landscape.towns,
                founded=founded,
            )
        )
    return Game(world, library, warnings)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """An import holds millions of objects, and searching them for cycles is a tenth of its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def real_game(
    order: Order, setup: Setup, library: Library | None = None, progress: Progress = unwatched
) -> tuple[Game, Summary]:
    from ttdlike.cities import pipeline  # which no other start should wait for

    extract = pipeline.read_place(order, setup.size, part_of(progress, 0, 0.35))
    setup = pipeline.with_driving_side(setup, extract)
    library = Library(library.slots if library else (), library, setup.left_hand)
    content = library.road_types(), library.models()
    site = pipeline.build_city(order, extract, setup, *content, part_of(progress, 0.35, 1))
    refit(site.world, library)
    warnings = [line for slot in library.slots for line in library.warnings(slot)]
    return Game(site.world, library, warnings), site.summary


def open_game(path: Path, packs: Sequence[Path] = ()) -> Game:
    """Load a save with the packs that it remembers, and add `packs` on top."""
    world = load(path)
    slots = (Slot.remembered(each, packs) for each in world.packs)
    library = Library(slots, left_hand=world.setup.left_hand).adding(packs)
    warnings, changed, outdated = [], [], False
    for slot in library.slots:
        if slot.fault and slot.choice.enabled:
            warnings.append(
                tr("{fault}. The bundled art stands in for it until it is back.", fault=slot.fault)
            )
        elif not slot.is_as_chosen:
            outdated = True
            warnings += library.warnings(slot)
            if slot.choice.digest:
                changed.append(tr("{path} has changed since this game was saved.", path=slot.path))
    if not outdated:
        world.packs = tuple(slot.choice for slot in library.slots)
    elif refit(world, library):
        warnings += changed
    return Game(world, library, warnings)
