"""The packs that a game is played with: the bundled ones, then the player's."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ttdlike.content.road_types import RoadType, RoadTypes
from ttdlike.errors import GameError
from ttdlike.folders import bundled
from ttdlike.packs.grf.loader import Loaded, load_grfs, read_sources
from ttdlike.packs.manifest import MANIFEST
from ttdlike.packs.png_sheets import folder_offers
from ttdlike.packs.sheets import Art


class Library:
    """A pack is a .grf file of road types and their pictures, or a folder of sprite sheets."""

    def __init__(self, packs: Sequence[Path] = ()) -> None:
        folders = (path.parent if path.name == MANIFEST else path for path in packs)
        self.packs = list(dict.fromkeys(path.absolute() for path in folders))
        self.warnings: list[str] = []
        for path in self.packs:
            try:
                path.stat()
            except (OSError, ValueError) as error:
                raise GameError(f"{path}: no such pack") from error
        # A mistake in the player's sheets should show now, not when the map is first drawn.
        self._offers = [
            offer
            for path in self.packs
            for offer in (folder_offers(path) if path.is_dir() else _load([path]).offers)
        ]

    def road_types(self, saved: Iterable[RoadType] | None = None) -> RoadTypes:
        """A new game's types, or those of a saved game as these packs edit them."""
        files = [path for path in self.packs if not path.is_dir()]
        if saved is None:
            files = [*sorted(bundled("grf").glob("*.grf")), *files]
        loaded = _load(files, saved or ())
        self.warnings = [line for report in loaded.reports for line in report.warnings]
        return RoadTypes(loaded.road_types)

    def art(self) -> Art:
        return Art([*folder_offers(bundled("sprites") / "base"), *self._offers])


def _load(files: Iterable[Path], base: Iterable[RoadType] = ()) -> Loaded:
    return load_grfs([source for path in files for source in read_sources(path)], base)
