"""One of a company's vehicles."""

import numpy as np
import pygame

from ttdlike.content.prices import money_text
from ttdlike.render.sprite import colour_of
from ttdlike.sim import fleet
from ttdlike.sim.poses import Poses
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Label, Widget, labelled
from ttdlike.ui.marks import point_at
from ttdlike.ui.windows.details import WIDTH, Details, fact, line_row, money_label
from ttdlike.world.clock import month_number
from ttdlike.world.tables import REAR
from ttdlike.world.world import World


class VehicleWindow(Details):
    def rows(self) -> list[Widget]:
        world, vehicles, ids = self.world, self.world.vehicles, np.array([self.id])
        if not (line := vehicles.line.item(self.id)):
            return [Label("It has been sold.")]
        model = world.models[vehicles.model.item(self.id)]
        self.title, self.accent = f"{model.name} {model.kind}", colour_of(line)
        load = vehicles.load.item(self.id) + vehicles.crates.item(self.id)
        years, wear = (
            (month_number(world) - vehicles.bought[self.id]) // 12,
            fleet.wear(world, ids).item(),
        )
        return [
            line_row(self.session, line),
            Label(whereabouts(world, self.id), wrap=WIDTH, name="whereabouts"),
            labelled(f"{load} of {model.capacity} aboard", meter(load, model.capacity)),
            labelled(
                f"Wear after {years} year{'s' * int(years != 1)}", meter(wear, 100, theme.BAD)
            ),
            fact("Costs a month", money_text(fleet.running_cost(world, ids).item())),
            fact("Would sell for", money_text(fleet.resale_value(world, ids).item())),
            labelled("Profit since new", money_label(vehicles.profit.item(self.id))),
        ]

    def mark(self, screen: pygame.Surface) -> None:
        ids = np.intersect1d(self.world.vehicles.in_service(), self.id)
        for position in Poses(self.world, ids).position.tolist():
            point_at(screen, self.session, position)


def whereabouts(world: World, vehicle: int) -> str:
    vehicles = world.vehicles
    aim, stops = (
        vehicles.aims.item(vehicle, REAR),
        world.lines.stop_list(vehicles.line.item(vehicle)),
    )
    if not vehicles.path[vehicle, REAR]:
        return "In the depot."
    if vehicles.dwell[vehicle]:
        return "At a stop."
    goal = world.stops.title(stops[aim % len(stops)]) if aim >= 0 and stops else "the depot"
    pace = "Held up" if vehicles.waited[vehicle] else f"{vehicles.speed[vehicle] * 0.0036:.0f} km/h"
    return f"{pace}, bound for {goal}." + " It is due for renewal." * bool(
        vehicles.retiring[vehicle]
    )
