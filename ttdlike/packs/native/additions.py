"""What a manifest adds to the game, which may depend on the player's settings."""

from collections.abc import Mapping
from typing import NamedTuple

from ttdlike.content.buildings import BuildingDesign
from ttdlike.content.models import Model
from ttdlike.content.packs import Setting
from ttdlike.content.shelters import Shelter
from ttdlike.language import tr
from ttdlike.packs.graphics.sheets import Offer
from ttdlike.packs.native.manifest import Manifest, sheet_entries
from ttdlike.packs.native.manifest_designs import BUILDING, SHELTER
from ttdlike.packs.native.manifest_vehicles import VEHICLE
from ttdlike.packs.native.pack_files import PackFiles
from ttdlike.packs.native.parameters import Parameters, holds
from ttdlike.packs.native.png_sheets import sheet_offer
from ttdlike.packs.reading.problems import Problems


class Additions(NamedTuple):
    offers: list[Offer]
    models: list[Model]
    buildings: list[BuildingDesign]
    shelters: list[Shelter]


class Definitions:
    """A manifest's tables, all of which are checked whatever the settings are."""

    def __init__(
        self, files: PackFiles, manifest: Manifest, location: str, problems: Problems
    ) -> None:
        parameters = Parameters(manifest.parameter, location, problems)
        self._vehicles = VEHICLE.read(manifest.vehicle, parameters, location, problems)
        self._buildings = BUILDING.read(manifest.building, parameters, location, problems)
        self._shelters = SHELTER.read(manifest.shelter, parameters, location, problems)
        self._sheets = [
            (entry, offer)
            for entry in sheet_entries(manifest, parameters, location, problems)
            if (offer := sheet_offer(files, entry, problems))
        ]
        self.parameters = list(parameters.by_key.values())
        # A table with a mistake is left out, and what it would have used must not seem idle.
        if not problems.errors:
            for key in sorted(parameters.by_key.keys() - parameters.used):
                problems.warn(
                    tr("{location}: parameter {key}", location=location, key=key),
                    tr("nothing depends on it"),
                )

    def set_to(self, settings: Mapping[str, Setting]) -> Additions:
        values = {each.key: each.value_in(settings) for each in self.parameters}
        return Additions(
            [offer for entry, offer in self._sheets if holds(entry.only_if, values)],
            VEHICLE.made(self._vehicles, values),
            BUILDING.made(self._buildings, values),
            SHELTER.made(self._shelters, values),
        )

    def everything(self) -> Additions:
        """All that any settings would add."""
        return Additions(
            [offer for _, offer in self._sheets],
            [VEHICLE.make(dict(each.fields)) for each in self._vehicles],
            [BUILDING.make(each.fields) for each in self._buildings],
            [SHELTER.make(each.fields) for each in self._shelters],
        )
