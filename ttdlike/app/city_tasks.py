"""What the window asks a child process to do for a real city."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from ttdlike.app.games import real_game
from ttdlike.cities.osm.survey import Survey, survey
from ttdlike.cities.progress import Progress
from ttdlike.cities.site import Order
from ttdlike.cities.summary import Summary
from ttdlike.content.packs import PackChoice
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot
from ttdlike.persist.save import save
from ttdlike.world.world import Setup


def survey_city(path: Path, size: int, progress: Progress) -> tuple[Survey, tuple[float, float]]:
    found = survey(path, progress)
    return found, found.middle(size)


def import_city(
    order: Order, setup: Setup, packs: Sequence[PackChoice], progress: Progress
) -> tuple[Path, Summary]:
    game, summary = real_game(order, setup, Library(map(Slot.remembered, packs)), progress)
    save(game.world, path := Path(tempfile.gettempdir(), "city.ttdlike"))
    return path, summary
