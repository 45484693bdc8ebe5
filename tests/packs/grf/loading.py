"""Shorthands for loading files."""

from typing import NamedTuple

from tests.packs.grf.openttd import grf
from ttdlike.packs.grf.binary.sources import GrfSource, read_sources
from ttdlike.packs.grf.loader import load_grfs
from ttdlike.packs.grf.roads.stock import STOCK
from ttdlike.packs.grf.sprites.palettes import DOS


class Types(NamedTuple):
    road_types: list
    warnings: list


def load(paths, base=()):
    return load_grfs([source for path in paths for source in read_sources(path)], base)


def report_on(*records, **options):
    """The report on a file of these records, in a game that has only OpenTTD's road types."""
    return load_grfs([GrfSource("a.grf", grf(*records, **options), {})], STOCK.values()).reports[0]


def models_in(*records):
    return [vehicle.model for vehicle in report_on(*records).vehicles]


def colours_in(sheet, index=0, owner=None):
    """The opaque colours in one picture of a sheet."""
    # A vehicle is redrawn at 4x, and shrinking would sharpen its edges into other colours.
    image = sheet.picture(index, 4 if sheet.group == "vehicle" else 1, owner).image
    return {tuple(rgb) for _, (*rgb, alpha) in image.getcolors(1 << 16) if alpha == 255}


def rgb(index):
    return tuple(DOS[3 * index : 3 * index + 3])


def load_road_types(paths, base=()):
    loaded = load(paths, base)
    return Types(loaded.road_types, [line for each in loaded.reports for line in each.warnings])


def load_offers(path):
    return load([path]).reports[0].offers
