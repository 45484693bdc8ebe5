"""Chooses the sheet and the paint for each section of each vehicle in view."""

from datetime import MAXYEAR
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.models import Model, livery_key
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Colour, Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.movers.figures import body_of
from ttdlike.render.raster.blending import packed
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.traffic.cars import OLDEST_CAR_YEARS
from ttdlike.world.clock import STEP_MILLIS, new_years_day, today
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# Cars' colours are duller than those of lines, so that buses stand out.
_CARS = (
    (232, 228, 214), (150, 170, 190), (70, 74, 82), (150, 58, 52), (96, 130, 104), (206, 186, 130),
    (64, 88, 132),
)  # fmt: skip
# A sheet is chosen by the line, the model, the section, the year of building and the town zone,
# and a car has a colour too. These are the numbers of values that they may have.
_SIZES = 1 << 15, 1 << 15, 1 << 6, 1 << 14, 1 << 3, len(_CARS)
_PAINTS = 1 << 24
_MOST_KEPT = 1024


class Dress(NamedTuple):
    sheet: Sheet
    length_mm: int
    colour: Colour | None  # None for a livery that takes its line's


def dress_of(art: Art, model: Model, section: int, facts: TileFacts, livery: str = "") -> Dress:
    worn, body = model.livery(livery), body_of(art, model, section)
    in_livery = livery_key(body.key, worn.name) if worn else ""
    sheet = art.sheet("vehicle", in_livery, facts, body.key, body.stand_in)
    assert sheet is not None
    return Dress(sheet, body.length_mm, worn.rgb if worn else None)


class Outfits(NamedTuple):
    dress: Ints  # positions in `Wardrobe.dresses`
    paint: Ints  # RGB


class Wardrobe:
    """Sections that differ only in paint get the same number, so that they share figures."""

    def __init__(self, world: World, art: Art) -> None:
        self._world, self._art = world, art
        self.dresses: list[Dress] = []  # with no colour
        self._numbers: dict[Dress, int] = {}
        self._chosen: dict[int, int] = {}  # a dress's number, above the bits of its paint
        self._chosen_for: object = None
        self._dress = lru_cache(_MOST_KEPT)(self._find_dress)
        self._last: tuple[object, Outfits] = None, Outfits(*np.zeros((2, 0), np.intp))

    def outfits(self, ids: Ints, sections: Ints, facts: TileFacts) -> Outfits:
        """For these sections of these vehicles."""
        lines, step = self._world.lines, self._world.millis // STEP_MILLIS
        styles = facts, lines.livery.tobytes(), lines.colour.tobytes()
        if self._chosen_for != styles:
            self._chosen, self._chosen_for = {}, styles
        models = self._world.vehicles.model[ids]
        if self._last[0] != (now := (styles, step, ids.tobytes(), models.tobytes())):
            self._last = now, self._outfits_now(ids, sections, facts)
        return self._last[1]

    def _outfits_now(self, ids: Ints, sections: Ints, facts: TileFacts) -> Outfits:
        world, vehicles, segments = self._world, self._world.vehicles, self._world.segments
        line, driver, rows = vehicles.line[ids], vehicles.driver[ids], vehicles.path[ids, REAR]
        # The cars of a sandbox's flows have no driver.
        owner = np.where(driver, driver, ids)
        car_year = today(world).year - owner % OLDEST_CAR_YEARS
        year = np.where(line, world.setup.year + vehicles.bought[ids] // 12, car_year)
        zone = world.tiles.zone[segments.x[rows], segments.y[rows]]
        paint = owner % len(_CARS) * (line == 0)
        parts = line, vehicles.model[ids], sections, year.clip(1, MAXYEAR), zone, paint
        codes, chosen = np.ravel_multi_index(parts, _SIZES).tolist(), self._chosen
        if new := sorted(set(codes).difference(chosen)):
            each_part = np.array(np.unravel_index(new, _SIZES)).T.tolist()
            chosen |= zip(new, (self._choose(facts, *each) for each in each_part), strict=True)
        both = np.fromiter(map(chosen.__getitem__, codes), np.intp, len(codes))
        return Outfits(*np.divmod(both, _PAINTS))

    def _choose(
        self, facts: TileFacts, line: int, number: int, section: int, year: int, zone: int, car: int
    ) -> int:
        model, livery = self._world.models[number], self._world.lines.livery_name(line)
        dress, own_colour = self._dress(model, section, facts, year, zone, livery)
        paint = own_colour or (line_colour(self._world, line) if line else _CARS[car])
        return dress * _PAINTS + packed(paint)

    def _find_dress(
        self, model: Model, section: int, facts: TileFacts, year: int, zone: int, livery: str
    ) -> tuple[int, Colour | None]:
        facts = facts._replace(zone=zone, built_day=new_years_day(year))
        dress = dress_of(self._art, model, section, facts, livery)
        if (plain := dress._replace(colour=None)) not in self._numbers:
            self._numbers[plain] = len(self.dresses)
            self.dresses.append(plain)
        return self._numbers[plain], dress.colour
