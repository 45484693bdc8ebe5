"""One citizen: who they are, where they are going, and why they travel as they do."""

from functools import partial

import numpy as np
import pygame

from ttdlike.content.travel import Age, Way
from ttdlike.geometry.edges import Tile
from ttdlike.language import mid_sentence, tr, tr_count, translatable
from ttdlike.queries.poses import Poses
from ttdlike.queries.travel.journeys import Journey, journey_of, present_leg
from ttdlike.render.movers.people import people_in_view
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import labelled, link
from ttdlike.ui.kit.widgets import Label, Widget
from ttdlike.ui.overlays.marks import point_at
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.details import WIDTH, Details, fact, heading
from ttdlike.ui.windows.network.legs import draw_legs, leg_row
from ttdlike.ui.windows.town import citizen_wording
from ttdlike.world.state.people import Activity

_LEGS_IN_SIGHT = 5
_PLACES = {
    "home": translatable("Home: {building}"),
    "school": translatable("School: {building}"),
    "work": translatable("Work: {building}"),
}


class CitizenWindow(Details):
    def rows(self) -> list[Widget]:
        world, citizens, who = self.world, self.world.citizens, self.id
        age = Age(citizens.age[who])
        self.title = tr(
            "{age} of {town}",
            age=tr(wording.AGES[age]),
            town=world.towns.title(citizens.town.item(who)),
        )
        rows: list[Widget] = [Label(citizen_wording.household_of(world, who), wrap=WIDTH)]
        for name, building in (
            ("home", citizens.home.item(who)),
            ("school" if age <= Age.TEEN else "work", citizens.work.item(who)),
        ):
            if building:
                title = wording.building_title(world, world.buildings.place.item(building))
                show = self.session.opener(Subject("building", building))
                rows.append(link(tr(_PLACES[name], building=mid_sentence(title)), show, name))
        reach = reach_on_foot(world, np.array([who])).item()
        rows.append(
            fact(tr("Will walk to a stop"), tr_count("{count} tile", "{count} tiles", reach))
        )
        rows.append(Label(citizen_wording.describe_activity(world, who), wrap=WIDTH, name="doing"))
        if citizens.origin[who] == citizens.goal[who]:
            return rows
        rows.append(
            heading(
                tr("Last trip") if citizens.activity[who] == Activity.INDOORS else tr("This trip")
            )
        )
        for name, die, chance in citizen_wording.rolls_of(world, who):
            colour = theme.GOOD if die <= chance else theme.TEXT
            text = (
                tr("rolled {die}, needs {chance} or less", die=die, chance=chance)
                if chance
                else tr("never")
            )
            rows.append(labelled(tr(name), Label(text, colour, name=f"roll_{name.lower()}")))
        district = world.tiles.district[world.tile_at(citizens.origin.item(who))]
        if world.districts.cycling[district]:
            text = tr("{district} encourages cycling.", district=world.districts.title(district))
            rows.append(Label(text, theme.QUIET, wrap=WIDTH))
        if journey := self._journey():
            now = present_leg(world, who, journey)
            row_for = partial(leg_row, self.session, journey.legs, width=WIDTH, now=now)
            rows += self.page_of(range(len(journey.legs)), row_for, _LEGS_IN_SIGHT)
        return [*rows, Label(citizen_wording.explain_choice(world, who), wrap=WIDTH, name="why")]

    def _journey(self) -> Journey | None:
        """The citizen's journey, or None unless they go, or last went, by public transport."""
        citizens = self.world.citizens
        has_planned = citizens.activity[self.id] != Activity.STARTING
        rides = has_planned and citizens.way[self.id] == Way.TRANSIT
        return journey_of(self.world, self.id) if rides else None

    def tiles(self) -> list[Tile]:
        return [self.world.tile_at(self.world.citizens.goal.item(self.id))]

    def mark(self, screen: pygame.Surface) -> None:
        if journey := self._journey():
            draw_legs(screen, self.session, journey.legs)
        super().mark(screen)
        world, ids = self.world, self.world.vehicles.on_road()
        inside = (world.vehicles.driver[ids] == self.id) | (ids == world.citizens.vehicle[self.id])
        crowds = people_in_view(world, self.session.view.camera)
        on_foot = [people.positions[people.citizens == self.id] for people in crowds]
        for position in np.concatenate([Poses(world, ids[inside]).position, *on_foot]).tolist():
            point_at(screen, self.session, position)
