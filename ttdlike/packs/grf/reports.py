"""What a player is told about each loaded file."""

from collections.abc import Mapping
from typing import NamedTuple


class Parameter(NamedTuple):
    """A setting that a file offers. One that is on or off has the values "Off" and "On"."""

    key: int
    name: str
    description: str
    default: int
    least: int
    most: int
    value_names: Mapping[int, str]  # of those values that have one


class GrfReport(NamedTuple):
    file: str
    grfid: str  # eight hex digits, in file order
    name: str
    description: str
    warnings: tuple[str, ...]  # each begins with the file's name
    parameters: tuple[Parameter, ...]
    road_labels: tuple[str, ...]  # of the types that it defines or changes
    model_keys: tuple[str, ...]
