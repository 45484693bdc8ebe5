"""The road and the track of a tile, each of which has its own sheets and its own arms."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ttdlike.content.combining import layers_of
from ttdlike.content.road_types import OUR_TRACK, WIRED_ROAD, RoadFlag, RoadType, RoadTypes
from ttdlike.geometry.edges import EDGES, arms_towards
from ttdlike.geometry.projection import ACROSS, DOWN
from ttdlike.geometry.scale import KERB, TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD
from ttdlike.render.raster.depth import solid_pixels
from ttdlike.render.scene.looks import Look
from ttdlike.render.scene.markings import has_four_lanes
from ttdlike.render.scene.parts import IN_SHEET
from ttdlike.world.clock import days_to, today
from ttdlike.world.lookup import trolley_types
from ttdlike.world.state.tiles import Cover, Premises, Road
from ttdlike.world.world import World

# The bundled sheet that is drawn for a tram type with no pictures of its own.
_RAILS = "rails"
# The type whose pictures have room for four lanes.
_AVENUE = "AVEN"
_SURFACES_KEPT = 256


class Layer(NamedTuple):
    type: RoadType
    arms: int
    art: Art
    facts: TileFacts

    def sheet(self, group: str) -> Sheet | None:
        return road_sheet(self.art, group, self.type, self.facts)

    def overlay(self, alone: bool) -> Sheet | None:
        """The layer's markings or rails. Track that lies on a road always gets rails."""
        has_rails = not self.type.is_track or (alone and not self.type.bare_track)
        painted_in = alone and (surface := self.sheet("road")) and surface.from_openttd
        like = self.type.like or "" if has_rails or painted_in else _RAILS
        return self.art.sheet("overlay", self.type.label, self.facts, like)

    def pavements(self) -> Sheet | None:
        """A bundled street to lay under a road from OpenTTD, which leaves pavements to the town."""
        surface = self.sheet("road")
        if self.facts.zone and surface and surface.from_openttd and _hides_a_street(surface):
            return self.art.sheet("road", facts=self.facts)
        return None


@lru_cache(_SURFACES_KEPT)
def _hides_a_street(surface: Sheet) -> bool:
    """Whether a straight is as wide as our two lanes. A path or a farm track is not."""
    covered = solid_pixels(surface.picture(0, 1)).sum() / (2 * ACROSS * DOWN)  # square metres
    return bool(covered >= TILE * 2 * KERB)


def road_sheet(art: Art, group: str, road: RoadType, facts: TileFacts) -> Sheet | None:
    like = _RAILS if road.bare_track and group == "road" else road.looks_like
    return art.sheet(group, road.label, facts, like, _AVENUE * has_four_lanes(road))


def surface_type(types: RoadTypes, index: int) -> RoadType:
    """The type of a tile's first layer, whose sheets also furnish the roadside."""
    road = types[index]
    return types.named(road.surface or (road.layers[0] if road.layers else road.label))


def layers_on(world: World, look: Look, art: Art) -> list[Layer]:
    types, road, facts = world.road_types, Road.unpack(look.road), _facts(world, look)
    if types[road.type].surface:
        return [Layer(each, road.pieces, art, facts) for each in _fitted(types, types[road.type])]
    if not types[road.type].layers:
        return [Layer(types[road.type], road.pieces, art, facts)]
    beside = {edge: n - 1 for edge in EDGES if (n := look.neighbours >> 8 * edge & 0xFF)}
    layers = []
    for ordinal, label in enumerate(types[road.type].patterns):
        # The game's own tram types are roads as well, so the road layer continues into them.
        onward = (
            edge
            for edge, other in beside.items()
            if (layers_of(types, other)[1] is not None if ordinal else not types[other].bare_track)
        )
        arms = arms_towards(road.pieces, road.pieces & sum(1 << edge for edge in onward))
        layers.append(Layer(types.named(label), arms, art, facts))
    return layers


def _fitted(types: RoadTypes, road: RoadType) -> list[RoadType]:
    """A fitted type is drawn as the road that it was made from, with masts or with its track."""
    assert road.surface and road.like
    surface = types.named(road.surface)
    with_masts, track = (
        replace(surface, flags=road.flags, painted_wire_mm=0),
        types.named(road.like),
    )
    if not road.is_track:
        return [with_masts]
    if surface.lanes > track.lanes:
        return [with_masts, track]
    return [replace(surface, flags=surface.flags & ~RoadFlag.CATENARY.value), track]


def facts_of_the_map(world: World) -> TileFacts:
    """What a pack may know of anything, wherever it is."""
    return TileFacts(today=days_to(today(world).replace(month=1)), left_hand=world.setup.left_hand)


def _facts(world: World, look: Look) -> TileFacts:
    beside = [(look.neighbours >> 8 * edge & 0xFF) - 1 for edge in IN_SHEET]
    dated = look.cover in (Cover.STOP, Cover.DEPOT)
    road, track = _openttd_labels(world, Road.unpack(look.road).type)
    return facts_of_the_map(world)._replace(
        zone=look.zone,
        pieces=Road.unpack(look.road).pieces,
        neighbours=tuple(world.road_types[index].label if index >= 0 else None for index in beside),
        built_day=days_to(date(Premises.unpack(look.detail).year_built, 1, 1)) if dated else 0,
        random_bits=look.variant,
        kin=tuple(_kin(world, index) if index >= 0 else () for index in beside),
        road=road,
        track=track,
        crosses_railway=look.cover == Cover.RAIL,
    )


def _openttd_labels(world: World, index: int) -> tuple[str, str]:
    """A type's road and its track, where ours go by the nearest of OpenTTD's labels."""
    types, (road, track) = world.road_types, layers_of(world.road_types, index)
    surface = surface_type(types, index if road is None else road)
    ours = WIRED_ROAD if index in world.cached(trolley_types) else ROAD
    paving = "" if surface.bare_track else surface.label if surface.from_openttd else ours
    if track is None:
        return paving, ""
    rails = types.named(types[track].like or "") if types[track].surface else types[track]
    return paving, rails.label if rails.bare_track else ELECTRIC_TRACK


def _kin(world: World, index: int) -> tuple[str, ...]:
    """Other labels that a type answers to, so that bundled rails and wires join up with it."""
    road = world.road_types[index]
    patterns = *filter(None, [road.surface]), *road.patterns
    if not road.from_openttd:
        return patterns
    wired = index in world.cached(trolley_types)
    return *[OUR_TRACK] * road.is_track, *[WIRED_ROAD] * wired, *patterns
