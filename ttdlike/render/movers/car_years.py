"""The year by which each car's picture is chosen."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.sim.traffic.cars import CAR_KINDS, OLDEST_CAR_YEARS
from ttdlike.world.clock import new_years_day, today
from ttdlike.world.world import World


class CarYears:
    """One year stands for all that have the same sheet, so that their cars share figures."""

    def __init__(self, world: World, art: Art, facts: TileFacts) -> None:
        self._world, self._art, self._facts = world, art, facts
        self._year_of_sheet: dict[Sheet | None, int] = {}
        self._made_for: tuple[int, int] | None = None
        self._by_model_and_age: Ints = np.zeros((0, OLDEST_CAR_YEARS), int)

    def of(self, models: Ints, owners: Ints) -> Ints:
        """0 for a vehicle that is not a car."""
        year, count = today(self._world).year, len(self._world.models)
        if self._made_for != (year, count):
            self._made_for, self._by_model_and_age = (year, count), self._table(year)
        years: Ints = self._by_model_and_age[models, owners % OLDEST_CAR_YEARS]
        return years

    def _table(self, this_year: int) -> Ints:
        table = np.zeros((len(self._world.models), OLDEST_CAR_YEARS), int)
        for number, model in enumerate(self._world.models):
            for age in range(OLDEST_CAR_YEARS * (model.kind in CAR_KINDS)):
                year = max(this_year - age, 1)
                facts = self._facts._replace(built_day=new_years_day(year))
                sheet = self._art.sheet("vehicle", model.key, facts, model.stand_ins[0])
                table[number, age] = self._year_of_sheet.setdefault(sheet, year)
        return table
