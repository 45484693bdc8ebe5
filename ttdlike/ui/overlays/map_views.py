"""The views that colour the map by some figure."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import Area
from ttdlike.language import tr, tr_count, translatable
from ttdlike.queries import heat_maps
from ttdlike.queries.travel.surveys import TripSurvey, WalkSurvey
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.colours import COLOURS
from ttdlike.render.wash import wash
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.electric.motors import FULL_POWER_VOLTS
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.placing import Signboard
from ttdlike.ui.kit.theme import Colour, Theme
from ttdlike.world.world import World

# Light to dark, so that the order shows without the hues.
_RAMP = ((255, 244, 170), (254, 196, 84), (244, 120, 44), (200, 36, 60), (104, 8, 84))
_DESIRE_LINES_SHOWN = 6
_SECONDS_KEPT = 5


class MapLayer(NamedTuple):
    name: str
    title: str
    meaning: str  # may name `full_power_volts`, and the fields of the map's `scale`
    levels: Callable[[World, Area], Ints] | None  # None for lost time, which is one company's
    colours: tuple[Colour, ...] = _RAMP
    legend: tuple[str, ...] = ()
    # For a layer that shows a survey: something that changes when the survey's answer does.
    version: Callable[[World], object] | None = None

    def explained(self, world: World) -> str:
        return tr(self.meaning, scale=world.setup.scale, full_power_volts=FULL_POWER_VOLTS)


UNSERVED = MapLayer(
    "unserved",
    translatable("Unserved demand"),
    translatable(
        "Where trips that were given up in the last day began and ended. "
        "The strokes join the most wanted pairs: run a line along them."
    ),
    heat_maps.unserved,
    legend=(translatable("few"), "", "", "", translatable("many")),
    version=lambda world: world.cached(TripSurvey).trips(),
)
DISTRICTS = MapLayer(
    "districts",
    translatable("Districts"),
    translatable("Each has its own colour."),
    heat_maps.districts,
    COLOURS,
)
VOLTAGE = MapLayer(
    "voltage",
    translatable("Voltage"),
    translatable(
        "The lowest lately. Vehicles slow down below {full_power_volts} V, so feed the "
        "wire where it is darkest."
    ),
    heat_maps.voltage,
    legend=(*(str(VOLTS - sag) for sag in heat_maps.SAGS[:-1]), translatable("dead")),
)
LOST_TIME = MapLayer(
    "lost_time",
    translatable("Lost time"),
    translatable("Where traffic and signals hold up your vehicles."),
    None,
    legend=(translatable("little"), "", "", "", translatable("much")),
)
LAYERS = (
    UNSERVED,
    LOST_TIME,
    MapLayer(
        "wires",
        translatable("Wires"),
        translatable("Every wire, and every gap that keeps a line from running."),
        heat_maps.wires,
        ((120, 200, 255), (70, 70, 90), (240, 70, 30)),
        (translatable("wired"), translatable("unfed"), translatable("gap")),
    ),
    VOLTAGE,
    MapLayer(
        "catchment",
        translatable("Stop catchment"),
        translatable(
            "Who would walk to a stop that a line serves. "
            "Everyone walks {scale.sure_walk} tiles along the streets, and some up to "
            "{scale.longest_walk}."
        ),
        heat_maps.catchment,
        ((214, 60, 40), (170, 214, 240), (30, 100, 210)),
        (translatable("nobody"), translatable("some"), translatable("everyone")),
        lambda world: world.cached(WalkSurvey).version,
    ),
    MapLayer(
        "congestion",
        translatable("Congestion"),
        translatable("How long vehicles have stood in queues lately."),
        heat_maps.congestion,
        legend=(translatable("free"), "", "", "", translatable("jammed")),
    ),
    MapLayer(
        "noise",
        translatable("Noise and fumes"),
        translatable("From the traffic lately. It makes buildings less attractive."),
        heat_maps.noise,
        legend=(translatable("quiet"), "", "", "", translatable("loud")),
    ),
    DISTRICTS,
)


class _Drawn:
    """Kept as a cache of the world, so that any edit shows at once."""

    def __init__(self, _: World) -> None:
        self.key: object = None
        self.wash = pygame.Surface((0, 0))
        self.desires: list[heat_maps.DesireLine] = []


def draw_layer(
    screen: pygame.Surface, world: World, camera: Camera, look: Theme, layer: MapLayer, company: int
) -> None:
    drawn = world.cached(_Drawn)
    version = layer.version(world) if layer.version else world.second // _SECONDS_KEPT
    key = layer, company, camera.origin, camera.zoom, camera.size, version
    if key != drawn.key:
        drawn.key = key
        levels = layer.levels or partial(heat_maps.lost_time, company=company)
        drawn.wash = wash(world.tiles, camera, partial(levels, world), layer.colours)
        drawn.desires = _desire_lines_in_view(world, camera) if layer is UNSERVED else []
    screen.blit(drawn.wash)
    for trips, *tiles in reversed(drawn.desires):
        one, other = (pygame.Vector2(camera.tile_centre(world.tiles, tile)) for tile in tiles)
        width = look.px(2 + 4 * trips / drawn.desires[0].trips)
        for colour, rim in ((theme.EDGE, 2), (theme.TEXT, 0)):
            pygame.draw.aaline(screen, colour, one, other, width + rim)
            for end in (one, other):
                pygame.draw.aacircle(screen, colour, end, width + 1 + rim / 2)


def label_layer(
    board: Signboard, world: World, camera: Camera, look: Theme, layer: MapLayer
) -> None:
    """Put up the words that go with what `draw_layer` has just drawn."""
    if layer is VOLTAGE and (weakest := heat_maps.weakest_point(world)):
        text = look.text(tr("{volts} V: a substation belongs here", volts=weakest[1]))
        board.put(text, theme.ALARM, midtop=camera.tile_centre(world.tiles, weakest[0]))
    for trips, *tiles in world.cached(_Drawn).desires:
        u, v = np.mean([camera.tile_centre(world.tiles, tile) for tile in tiles], 0).tolist()
        text = look.text(tr_count("{count} trip", "{count} trips", trips), size=theme.SMALL)
        board.put(text, theme.PANEL, center=(u, v))


def _desire_lines_in_view(world: World, camera: Camera) -> list[heat_maps.DesireLine]:
    sample = world.cached(TripSurvey).trips()
    x, y = np.divmod(sample.unserved, world.size)
    seen = camera.sees(x, y, world.tiles.height[x, y]).any(1)
    desires = heat_maps.desire_lines(world, sample.unserved[seen], _DESIRE_LINES_SHOWN)
    return [each._replace(trips=round(each.trips * sample.weight)) for each in desires]
