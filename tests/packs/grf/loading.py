"""Shorthands for loading files."""

from typing import NamedTuple

from ttdlike.packs.grf.binary.sources import read_sources
from ttdlike.packs.grf.loader import load_grfs


class Types(NamedTuple):
    road_types: list
    warnings: list


def load(paths, base=()):
    return load_grfs([source for path in paths for source in read_sources(path)], base)


def load_road_types(paths, base=()):
    loaded = load(paths, base)
    return Types(loaded.road_types, [line for each in loaded.reports for line in each.warnings])


def load_offers(path):
    return load([path]).reports[0].offers
