"""One building: who uses it, how they got there today, and how attractive it is."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.buildings import BUILDING_INDEX, Purpose
from ttdlike.content.travel import Age, Way
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.sim.citizens.appeal import appeal_of
from ttdlike.sim.citizens.destinations import Destinations, occupied_as
from ttdlike.sim.citizens.matches import expected_crowd, next_match
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import Shares
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Label, Row, Widget
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.details import Details, fact, heading
from ttdlike.world.building_years import years_built
from ttdlike.world.clock import day_of, time_at
from ttdlike.world.state.people import Activity

_USERS = {
    Purpose.HOME: translatable("Residents"),
    Purpose.SCHOOL: translatable("Pupils"),
    Purpose.COLLEGE: translatable("Pupils"),
    Purpose.WORK: translatable("Workers"),
}
_HOW_THEY_CAME = {
    _USERS[Purpose.SCHOOL]: translatable("How its pupils came today"),
    _USERS[Purpose.WORK]: translatable("How its workers came today"),
}
_FACTORS = (
    translatable("Its kind"),
    translatable("Surroundings"),
    translatable("Public transport"),
    translatable("Noise and fumes"),
)
_PEOPLE_LISTED = 3


class BuildingWindow(Details):
    def rows(self) -> list[Widget]:
        world, citizens = self.world, self.world.citizens
        self.title = wording.building_title(world, world.buildings.place.item(self.id))
        if not world.buildings.town[self.id]:
            return [Label(tr("It has been demolished."))]
        rows = self._history()
        users = {}
        for purpose, noun in _USERS.items():
            if room := world.cached(Destinations).room[purpose].item(self.id):
                here = citizens.home == self.id
                if purpose != Purpose.HOME:
                    here = (citizens.work == self.id) & occupied_as(world, purpose)
                users[noun] = np.flatnonzero(here)
                rows.append(fact(tr(noun), _part_of(len(users[noun]), room)))
        if noun := next((each for each in _HOW_THEY_CAME if each in users), ""):
            rows += [heading(tr(_HOW_THEY_CAME[noun])), *self._arrivals(users[noun])]
        factors = [each.item() for each in appeal_of(world, np.array([self.id]))]
        rows.append(heading(tr("Attractiveness {percent}%", percent=sum(factors))))
        rows += [
            fact(tr(name), f"{points:+}") for name, points in zip(_FACTORS, factors, strict=True)
        ]
        people: list[Widget] = [self._person(n) for ids in users.values() for n in ids.tolist()]
        return rows + self.page(people, _PEOPLE_LISTED)

    def tiles(self) -> list[Tile]:
        return [self.world.tile_at(self.world.buildings.place.item(self.id))]

    def _history(self) -> list[Widget]:
        world, place = self.world, self.world.buildings.place[[self.id]]
        rows: list[Widget] = [fact(tr("Built"), str(years_built(world, place).item()))]
        is_stadium = world.cached(Destinations).kind[self.id] == BUILDING_INDEX["stadium"]
        if is_stadium and (match := next_match(world, town := world.buildings.town.item(self.id))):
            hour, minute = time_at(world, match.kick_off)
            length = day_of(world).seconds
            time = f"{hour}:{minute:02}"
            is_today = match.kick_off // length == world.second // length
            when = tr("{time} today", time=time) if is_today else tr("{time} tomorrow", time=time)
            indoors = world.citizens.activity == Activity.INDOORS.value
            inside = indoors & (world.citizens.place == world.place_of(match.tile))
            rows.append(fact(tr("Kick-off"), when))
            fans = _part_of(int(inside.sum()), expected_crowd(world, town))
            rows.append(fact(tr("Fans inside"), fans))
        return rows

    def _arrivals(self, ids: Ints) -> list[Widget]:
        yet_to_come, *counts = np.bincount(
            self.world.citizens.commute[ids], minlength=len(Way) + 1
        ).tolist()
        rows: list[Widget] = [Shares(counts, wording.WAY_COLOURS)]
        for name, colour, count in zip(wording.WAYS, wording.WAY_COLOURS, counts, strict=True):
            if count:
                row = fact(tr(name), count)
                row.children.insert(0, Row([], width=12, fill=colour))
                rows.append(row)
        if yet_to_come:
            rows.append(Label(tr("{people} still to come", people=yet_to_come), theme.QUIET))
        return rows

    def _person(self, citizen: int) -> Widget:
        age = tr(wording.AGES[Age(self.world.citizens.age[citizen])])
        show = self.session.opener(Subject("citizen", citizen))
        text = tr("{age}, number {citizen}", age=age, citizen=citizen)
        return link(text, show, f"citizen_{citizen}")


def _part_of(part: int, whole: int) -> str:
    return tr("{part} of {whole}", part=part, whole=whole)
