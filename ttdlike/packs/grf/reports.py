"""The result of loading a GRF file."""

from collections.abc import Mapping
from typing import NamedTuple

from ttdlike.content.models import Model
from ttdlike.content.shelters import Shelter
from ttdlike.packs.graphics.sheets import Offer


class Parameter(NamedTuple):
    """A setting that a file offers. One that is on or off has the values "Off" and "On"."""

    key: int
    name: str
    description: str
    default: int
    least: int
    most: int
    value_names: Mapping[int, str]  # of those values that have one


class PackVehicle(NamedTuple):
    model: Model
    offers: list[Offer]
    # The road type and the capacity as OpenTTD would list them.
    road_label: str
    capacity: int


class GrfReport(NamedTuple):
    file: str
    grfid: str  # eight hex digits, in file order
    name: str
    description: str
    enabled: bool  # False if it was switched off; a warning says why
    warnings: tuple[str, ...]  # each begins with the file's name
    parameters: tuple[Parameter, ...]
    road_labels: tuple[str, ...]  # of the types that it defines or changes
    vehicles: list[PackVehicle]
    shelters: list[Shelter]
    offers: list[Offer]
    translations: Mapping[str, str]  # of the names and notes of all those, which are in English
