"""The application, as the interface sees it."""

from pathlib import Path
from typing import Protocol

from ttdlike.packs.library import Library
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape


class Host(Protocol):
    """What the interface may ask of the application. All but `quit` may raise `GameError`."""

    saves: Path

    def start(self, setup: Setup, landscape: Landscape) -> None: ...
    def load(self, path: Path) -> None: ...
    def save(self, path: Path) -> None: ...
    def use_packs(self, library: Library) -> None: ...

    def quit(self) -> None: ...
