"""What the steps of an import share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ttdlike.cities.osm.extract import Extract
from ttdlike.cities.summary import Summary
from ttdlike.cities.transit.routes import RealStop
from ttdlike.geometry.edges import Tile
from ttdlike.world.world import World

MAX_CITY_SIZE = 1024


class Order(NamedTuple):
    """What the player asks for, besides the `Setup`."""

    osm: Path
    at: tuple[float, float] | None = None  # latitude and longitude; None for the built-up area
    gtfs: Path | None = None
    elevation: tuple[Path, ...] = ()
    lines: bool = True  # whether the player inherits the real network


@dataclass
class Site:
    order: Order
    extract: Extract
    world: World
    summary: Summary = field(default_factory=Summary)
    # Once the streets are laid: the road tiles that stand for each way, by its id, in its order.
    way_tiles: dict[int, list[Tile]] = field(default_factory=dict)
    # Once there are lines: by line, the real stops on its way out, each with the game's stop.
    real_calls: dict[int, list[tuple[RealStop, int]]] = field(default_factory=dict)
