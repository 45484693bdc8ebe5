"""The packs that a game is played with: the bundled ones, then the player's."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from ttdlike.content.buildings import MAX_DESIGNS, BuildingDesign
from ttdlike.content.models import MODELS, Model
from ttdlike.content.packs import MAX_PACKS, PackChoice
from ttdlike.content.road_types import RoadTypes
from ttdlike.content.shelters import MAX_SHELTERS, STANDARD_SHELTER, Shelter
from ttdlike.errors import GameError
from ttdlike.folders import base_pack, bundled
from ttdlike.language import spoken, tr
from ttdlike.packs.contents import Contents, read_pack
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.repainting import carried_over
from ttdlike.packs.graphics.sheets import Offer
from ttdlike.packs.grf.loader import Loaded, load_grfs
from ttdlike.packs.grf.reports import GrfReport
from ttdlike.packs.native.pack_files import BundledFiles
from ttdlike.packs.pricing import PriceFactors, price_factors
from ttdlike.packs.reading.problems import plain
from ttdlike.packs.slots import Slot


class Library:
    """An immutable list of packs, loaded together. A pack with a fault is left out."""

    def __init__(
        self,
        slots: Iterable[Slot] = (),
        before: "Library | None" = None,
        left_hand: bool | None = None,
    ) -> None:
        """A GRF may load differently for each side of the road. The side defaults to `before`'s."""
        self.slots = list(slots)
        self.left_hand: bool = bool(before and before.left_hand) if left_hand is None else left_hand
        if len(self.slots) > MAX_PACKS:
            raise GameError(tr("A game has at most {most} packs.", most=MAX_PACKS))
        same = before and [s.sources for s in before.slots] == [s.sources for s in self.slots]
        self._language: str = spoken()
        if before and same and (before.left_hand, before._language) == (self.left_hand, spoken()):
            self._loaded: Loaded = before._loaded
        else:
            self._loaded = self._load(before)

    @classmethod
    def of(cls, paths: Sequence[Path]) -> "Library":
        return cls().adding(paths)

    def adding(self, paths: Sequence[Path]) -> "Library":
        """A library with these packs too. Raises GameError if any of them has a fault.

        A pack that is already listed keeps its position, and the others go last.
        """
        slots, added = {slot.path: slot for slot in self.slots}, set()
        for slot in map(Slot.at, paths):
            choice = slots.get(slot.path, slot).choice
            slots[slot.path] = replace(slot, choice=choice).chosen(enabled=True)
            added.add(slot.path)
        library = Library(slots.values(), self)
        for slot in library.slots:
            if slot.fault and slot.path in added:
                raise GameError(slot.fault)
        return library

    def reports(self, slot: Slot) -> list[GrfReport]:
        first = sum(len(earlier.sources) for earlier in self.slots[: self.slots.index(slot)])
        return list(islice(self._loaded.reports, first, first + len(slot.sources)))

    def title(self, slot: Slot) -> str:
        names = [
            slot.contents.name if slot.contents else "",
            *(each.name for each in self.reports(slot)),
        ]
        return plain(next(filter(None, names), slot.path.name))

    def translations(self) -> dict[str, str]:
        """The packs' own words for the names that a game keeps in English."""
        tables = [report.translations for report in self._loaded.reports]
        tables += [slot.contents.translations for slot in self.slots if slot.contents]
        return {text: local for table in tables for text, local in table.items()}

    def warnings(self, slot: Slot) -> list[str]:
        own = slot.in_use.problems.warnings if slot.in_use else []
        return own + [plain(line) for report in self.reports(slot) for line in report.warnings]

    @cached_property
    def price_factors(self) -> dict[str, PriceFactors]:
        """By GRF file. They are found with no parameters set, or they would undo one for costs."""
        reports = as_shipped = self._loaded.reports
        if any(slot.choice.parameters and slot.sources for slot in self.slots):
            with suppress(GameError):
                unset = [slot.chosen(parameters={}) for slot in self.slots]
                as_shipped = _run(unset, self.left_hand).reports
        return {
            report.file: price_factors([each.model for each in shipped.vehicles or report.vehicles])
            for report, shipped in zip(reports, as_shipped, strict=True)
        }

    def models_of(self, slot: Slot) -> list[Model]:
        models = [
            self.price_factors[report.file].applied_to(each.model)
            for report in self.reports(slot)
            for each in report.vehicles
        ]
        models = [model for model in models if not model.withdrawn]
        return list(map(slot.fitted, models + (slot.in_use.models if slot.in_use else [])))

    def shelters_of(self, slot: Slot) -> list[Shelter]:
        shelters = [each for report in self.reports(slot) for each in report.shelters]
        return shelters + (slot.in_use.shelters if slot.in_use else [])

    def offers_of(self, slot: Slot) -> list[Offer]:
        offers = [offer for report in self.reports(slot) for offer in report.offers]
        return offers + (slot.in_use.offers if slot.in_use else [])

    def choices(self) -> tuple[PackChoice, ...]:
        """The choices to store in a world that has just taken its types and models from here."""
        return tuple(
            slot.chosen(digest=slot.in_use.digest if slot.in_use else "").choice
            for slot in self.slots
        )

    def road_types(self) -> RoadTypes:
        return RoadTypes(self._loaded.road_types)

    def models(self) -> tuple[Model, ...]:
        added = (model for slot in self.slots for model in self.models_of(slot))
        return tuple({model.key: model for model in (*MODELS, *added)}.values())

    def shelters(self) -> tuple[Shelter, ...]:
        added = {each.key: each for slot in self.slots for each in self.shelters_of(slot)}
        if len(added) >= MAX_SHELTERS:
            raise GameError(tr("A game has at most {most:,} kinds of shelter.", most=MAX_SHELTERS))
        return STANDARD_SHELTER, *added.values()

    def building_designs(self) -> tuple[BuildingDesign, ...]:
        added = (each for slot in self.slots if slot.in_use for each in slot.in_use.buildings)
        if len(designs := {each.key: each for each in added}) > MAX_DESIGNS:
            raise GameError(
                tr("A game has at most {most:,} designs of building.", most=MAX_DESIGNS)
            )
        return tuple(designs.values())

    def art(self, on_fault: Callable[[str], object] | None = None) -> Art:
        added = [offer for slot in self.slots for offer in self.offers_of(slot)]
        return Art([*base_art(), *carried_over(added), *added], on_fault)

    def _load(self, before: "Library | None") -> Loaded:
        try:
            return _run(self.slots, self.left_hand)
        except GameError:
            pass
        # To find which pack is at fault, run the list again, adding one pack at a time.
        last_good = {slot.path: slot.contents for slot in before.slots} if before else {}
        for ordinal, slot in enumerate(self.slots):
            for fallback in (last_good.get(slot.path), None):
                try:
                    _run(self.slots[: ordinal + 1], self.left_hand)
                    break
                except GameError as error:
                    self.slots[ordinal] = replace(slot, contents=fallback, fault=plain(str(error)))
        return _run(self.slots, self.left_hand)


def _run(slots: Sequence[Slot], left_hand: bool) -> Loaded:
    return load_grfs(
        [source for slot in slots for source in slot.sources], _base_types().road_types, left_hand
    )


@cache
def _base_types() -> Loaded:
    return load_grfs(_read_bundled(bundled("grf")).sources)


@cache
def base_art() -> list[Offer]:
    return _read_bundled(base_pack()).offers


def _read_bundled(path: Path) -> Contents:
    contents = read_pack(path, BundledFiles)
    if fault := contents.problems.summary:
        raise GameError(fault)
    return contents
