"""The application, as the interface sees it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeAlias, TypeVar

from ttdlike.commands.command import Command
from ttdlike.content.campaign import Records
from ttdlike.packs.library import Library
from ttdlike.ui.settings import Settings
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

Progress: TypeAlias = Callable[[float], object]  # hears what share of some work is done
Result = TypeVar("Result")


class Host(Protocol):
    """What the interface may ask of the application. All but `quit` may raise `GameError`."""

    saves: Path
    settings: Settings  # changes take effect and are saved automatically
    records: Records  # saved likewise

    def start(
        self, setup: Setup, landscape: Landscape, heightmap: Path | None, editing: bool
    ) -> None: ...
    def load(self, path: Path) -> None: ...
    def save(self, path: Path) -> None: ...
    def save_copy(self, path: Path, after: Command) -> None: ...
    def use_packs(self, library: Library) -> None: ...
    def work(self, title: str, job: Callable[[Progress], Result]) -> Result: ...
    def quit(self) -> None: ...
