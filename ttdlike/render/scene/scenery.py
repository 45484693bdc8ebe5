"""Chooses the sprites for a tile's look."""

from functools import partial

import pygame

from ttdlike.content.buildings import BUILDINGS
from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.geometry.projection import project
from ttdlike.geometry.slopes import Corners, above_lowest, levelled, road_surface
from ttdlike.packs.graphics.sheets import Sheet
from ttdlike.render.raster.sprite import Sprite
from ttdlike.render.raster.work import Work
from ttdlike.render.scene.layers import facts_of_the_map
from ttdlike.render.scene.looks import Look, PlainLook
from ttdlike.render.scene.parts import DETAIL_ZOOM, IN_SHEET, Parts, Raised, Style
from ttdlike.render.scene.roadside import Roadside, road_picture
from ttdlike.render.scene.sprite_cache import Box, Solidity, SpriteCache, SpriteRequest
from ttdlike.render.terrain.sunlight import aspect, sunlit, toned
from ttdlike.world.clock import new_years_day
from ttdlike.world.state.tiles import (
    CONIFERS,
    THICKEST_TREES,
    Cover,
    building_facing,
    building_kind,
)
from ttdlike.world.world import World

_MOST_LOOKS_KEPT = 30_000


class Scenery:
    def __init__(self, world: World, sprites: SpriteCache, style: Style) -> None:
        self._world, self._sprites, self._style = world, sprites, style
        solid = Box() if sprites.zoom >= DETAIL_ZOOM else Solidity.FLAT
        self._tall = Solidity.FADED if style.see_through else solid
        self._facts = facts_of_the_map(world)
        self.known: dict[PlainLook, Parts] = {}
        self._sheets: dict[tuple[str, str, str, int, int], Sheet | None] = {}
        self._buildings: dict[tuple[Sheet | None, int, Corners], Parts] = {}
        self._crops: dict[SpriteRequest, list[Sprite]] = {}
        self._toned: dict[tuple[pygame.Surface, int], pygame.Surface] = {}

    def parts(self, look: PlainLook) -> Parts:
        if (parts := self.known.get(look)) is None:
            if len(self.known) > _MOST_LOOKS_KEPT:
                self.known.clear()
            parts = self.known[look] = self._choose(Look(*look))
        return parts

    def parts_in_steps(self, look: PlainLook) -> Work[Parts]:
        return self._sprites.in_steps(partial(self.parts, look))

    def _choose(self, look: Look) -> Parts:
        if look.cover == Cover.BUILDING and not look.road:
            return self._building(look)
        parts = Parts(self._sprites)
        if look.road:
            Roadside(self._world, look, parts, self._style).furnish()
        elif look.cover == Cover.TREES:
            self._trees(look, parts)
        elif look.cover == Cover.RAIL:
            self._railway(look, parts)
        elif look.cover == Cover.FIELD:
            self._field(look, parts)
        elif look.cover == Cover.SUBSTATION:
            parts.found(look.corners, levelled(look.corners))
            request = SpriteRequest(
                self._sheet("substation", look), IN_SHEET[look.detail & 3], self._tall
            )
            parts.stand(request, max(look.corners))
        return parts

    def _sheet(self, group: str, look: Look, name: str = "", like: str = "") -> Sheet | None:
        if (key := (group, name, like, look.zone, look.year_built)) not in self._sheets:
            facts = self._facts._replace(zone=look.zone, built_day=new_years_day(look.year_built))
            self._sheets[key] = self._sprites.art.sheet(group, name, facts, like)
        return self._sheets[key]

    def _building(self, look: Look) -> Parts:
        """Nearly every building has a look of its own, but many come to the same picture."""
        own = self._world.building_designs[look.design - 1].key if look.design else ""
        sheet = self._sheet("building", look, own, BUILDINGS[building_kind(look.detail)].key)
        number = (4 * look.variant + IN_SHEET[building_facing(look.detail)]) % len(sheet or [0])
        if (parts := self._buildings.get(key := (sheet, number, look.corners))) is None:
            parts = Parts(self._sprites)
            parts.found(look.corners, levelled(look.corners))
            parts.stand(SpriteRequest(sheet, number, self._tall), max(look.corners))
            if self._style.lamps_lit and not self._style.see_through:
                parts.light(SpriteRequest(sheet, number), max(look.corners))
            self._buildings[key] = parts
        return parts

    def _trees(self, look: Look, parts: Parts) -> None:
        sheet = self._sheet("trees", look, "conifer" if look.detail & CONIFERS else "broadleaf")
        clump = SpriteRequest(sheet, 4 * look.variant + (look.detail & THICKEST_TREES), self._tall)
        # Nudging each clump off its tile's centre hides the grid.
        u, v = project(look.variant // 12 - 2.0, look.variant % 5 - 2.0, 0.0, self._sprites.zoom)
        for sprite, metres in parts.raised(clump, sum(look.corners) / 4, (round(u), round(v))):
            if (key := (sprite.surface, aspect(look.corners))) not in self._toned:
                self._toned[key] = toned(sprite, key[1]).surface
            parts.standing.append(Raised(sprite._replace(surface=self._toned[key]), metres))

    def _railway(self, look: Look, parts: Parts) -> None:
        surface = road_surface(look.corners, look.detail)
        assert surface is not None
        parts.found(look.corners, surface)
        number, tilt = road_picture(look.detail, above_lowest(surface))
        parts.lay(SpriteRequest(self._sheet("rail", look), number, slope=tilt), min(surface))

    def _field(self, look: Look, parts: Parts) -> None:
        crop = SpriteRequest(self._sheet("field", look), look.detail, slope=look.corners)
        if crop not in self._crops:
            flat, zoom = self._sprites.make(crop), self._sprites.zoom
            self._crops[crop] = [sunlit(each, look.corners, zoom) for each in flat]
        parts.flat += self._crops[crop]
        hedges = self._sheet("hedge", look)
        for edge in (NE, NW, SE, SW):
            if look.edges >> edge & 1:
                parts.stand(SpriteRequest(hedges, IN_SHEET[edge], slope=look.corners), 0)
