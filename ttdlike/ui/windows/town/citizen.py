"""One citizen: who they are, where they are going, and why they travel as they do."""

from functools import partial

import numpy as np
import pygame

from ttdlike.content.travel import Age, Way
from ttdlike.geometry.edges import Tile
from ttdlike.queries.poses import Poses
from ttdlike.queries.travel.journeys import Journey, journey_of, present_leg
from ttdlike.render.movers.people import people_in_view
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Label, Widget, labelled, link
from ttdlike.ui.overlays.marks import point_at
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.details import WIDTH, Details, fact, heading
from ttdlike.ui.windows.network.legs import draw_legs, leg_row
from ttdlike.world.state.people import Activity

_LEGS_IN_SIGHT = 5


class CitizenWindow(Details):
    def rows(self) -> list[Widget]:
        world, citizens, who = self.world, self.world.citizens, self.id
        age = Age(citizens.age[who])
        self.title = (
            f"{wording.AGES[age].capitalize()} of {world.towns.title(citizens.town.item(who))}"
        )
        rows: list[Widget] = [Label(wording.household_of(world, who), wrap=WIDTH)]
        for caption, building in (
            ("Home", citizens.home.item(who)),
            ("School" if age <= Age.TEEN else "Work", citizens.work.item(who)),
        ):
            if building:
                title = wording.building_title(world, world.buildings.place.item(building))
                show = self.session.opener(Subject("building", building))
                rows.append(link(f"{caption}: {title.lower()}", show, caption.lower()))
        reach = reach_on_foot(world, np.array([who])).item()
        rows.append(fact("Will walk to a stop", f"{reach} tiles"))
        rows.append(Label(wording.describe_activity(world, who), wrap=WIDTH, name="doing"))
        if citizens.origin[who] == citizens.goal[who]:
            return rows
        rows.append(
            heading("Last trip" if citizens.activity[who] == Activity.INDOORS else "This trip")
        )
        for name, die, chance in wording.rolls_of(world, who):
            colour = theme.GOOD if die <= chance else theme.TEXT
            text = f"rolled {die}, needs {chance} or less" if chance else "never"
            rows.append(labelled(name, Label(text, colour, name=f"roll_{name.lower()}")))
        district = world.tiles.district[world.tile_at(citizens.origin.item(who))]
        if world.districts.cycling[district]:
            text = f"{world.districts.title(district)} encourages cycling."
            rows.append(Label(text, theme.QUIET, wrap=WIDTH))
        if journey := self._journey():
            now = present_leg(world, who, journey)
            row_for = partial(leg_row, self.session, journey.legs, width=WIDTH, now=now)
            rows += self.page_of(range(len(journey.legs)), row_for, _LEGS_IN_SIGHT)
        return [*rows, Label(wording.explain_choice(world, who), wrap=WIDTH, name="why")]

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
        crowds = people_in_view(world, self.session.camera)
        on_foot = [people.positions[people.citizens == self.id] for people in crowds]
        for position in np.concatenate([Poses(world, ids[inside]).position, *on_foot]).tolist():
            point_at(screen, self.session, position)
