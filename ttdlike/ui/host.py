"""The application, as the interface sees it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeAlias, TypeVar

from ttdlike.cities.osm.survey import Survey
from ttdlike.cities.site import Order
from ttdlike.cities.summary import Summary
from ttdlike.commands.command import Command
from ttdlike.content.campaign import Records
from ttdlike.packs.library import Library
from ttdlike.ui.settings import Settings
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

Progress: TypeAlias = Callable[[float], object]  # hears what share of some work is done
Result = TypeVar("Result")
Outcome = TypeVar("Outcome", covariant=True)


class Job(Protocol[Outcome]):
    """Work that goes on while the window does."""

    share: float
    doing: str

    @property
    def is_done(self) -> bool: ...
    def result(self) -> Outcome: ...  # may raise `GameError`
    def close(self) -> None: ...  # cancels it, and discards its files


class Host(Protocol):
    """What the interface may ask of the application. All but `quit` may raise `GameError`."""

    saves: Path
    settings: Settings  # changes take effect and are saved automatically
    records: Records  # saved likewise

    def start(
        self, setup: Setup, landscape: Landscape, heightmap: Path | None, editing: bool
    ) -> None: ...
    def survey_city(self, path: Path, size: int) -> Job[tuple[Survey, tuple[float, float]]]: ...
    def import_city(self, order: Order, setup: Setup) -> Job[tuple[Path, Summary]]: ...
    def play_city(self, imported: tuple[Path, Summary]) -> None: ...
    def load(self, path: Path) -> None: ...
    def save(self, path: Path) -> None: ...
    def save_copy(self, path: Path, after: Command) -> None: ...
    def use_packs(self, library: Library) -> None: ...
    def work(self, title: str, job: Callable[[Progress], Result]) -> Result: ...
    def quit(self) -> None: ...
