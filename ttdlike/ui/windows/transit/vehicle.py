"""One of a company's vehicles."""

from functools import partial

import numpy as np
import pygame

from ttdlike.content.models import Model
from ttdlike.content.prices import money_text
from ttdlike.queries.poses import Poses
from ttdlike.render import plan_view
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.lines.itinerary import itinerary_of, title_of_point
from ttdlike.sim.roads.network import Network
from ttdlike.sim.roads.physics import draws_current
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.sim.transit import fleet
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import legend, meter, portion
from ttdlike.ui.kit.widgets import Button, Canvas, Label, Row, Widget, labelled
from ttdlike.ui.overlays.marks import point_at
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import Details, fact, line_row, money_label
from ttdlike.world.clock import STEP_MILLIS, month_number
from ttdlike.world.lookup import street_name
from ttdlike.world.state.transport import REAR, PoleState
from ttdlike.world.world import World

_VIEW = 220, 150


class VehicleWindow(Details):
    def __init__(self, session: Session, id: int) -> None:
        super().__init__(session, id)
        self._solving = False
        self._chase = session.view.twin()

    def rows(self) -> list[Widget]:
        world, vehicles, ids = self.world, self.world.vehicles, np.array([self.id])
        if not (line := vehicles.line.item(self.id)):
            return [Label("It has been sold.")]
        model = world.models[vehicles.model.item(self.id)]
        self.title, self.accent = f"{model.name} {model.kind}", line_colour(world, line)
        load = vehicles.load.item(self.id) + vehicles.crates.item(self.id)
        years, wear = (
            (month_number(world) - vehicles.bought[self.id]) // 12,
            fleet.wear(world, ids).item(),
        )
        cost, value = fleet.running_cost(world, ids).item(), fleet.resale_value(world, ids).item()
        return [
            *(self._views(model) if vehicles.path[self.id, REAR] else []),
            line_row(self.session, line),
            Label(whereabouts(world, self.id), wrap=2 * _VIEW[0], name="whereabouts"),
            *self._street(),
            *self._electrics(model),
            labelled(f"{load} of {model.capacity} aboard", meter(load, model.capacity)),
            labelled(
                f"Wear after {years} year{'s' * int(years != 1)}", meter(wear, 100, theme.BAD)
            ),
            fact("Costs a month; would sell for", f"{money_text(cost)}; {money_text(value)}"),
            labelled("Profit since new", money_label(vehicles.profit.item(self.id))),
        ]

    def mark(self, screen: pygame.Surface) -> None:
        ids = np.intersect1d(self.world.vehicles.in_service(), self.id)
        for position in Poses(self.world, ids).position.tolist():
            point_at(screen, self.session, position)

    def _views(self, model: Model) -> list[Widget]:
        session, following = self.session, self.session.following == self.id
        follow = partial(setattr, session, "following", 0 if following else self.id)
        buttons: list[Widget] = [
            Button("Follow", name="follow", compact=True, active=following, action=follow)
        ]
        if model.poles:
            toggle = partial(setattr, self, "_solving", not self._solving)
            buttons.append(
                Button("Solver", name="solver", compact=True, active=self._solving, action=toggle)
            )
        if self._solving:
            keys = plan_view.REACH, plan_view.CHOSEN, plan_view.REJECTED
            buttons.append(legend(("reach", "root chosen", "other root"), keys))
        views = (
            Canvas(_VIEW, self._paint_chase, name="chase"),
            Canvas(_VIEW, self._paint_plan, name="plan"),
        )
        return [Row([*views], gap=4), Row(buttons)]

    def _street(self) -> list[Widget]:
        world, segment = self.world, self.world.vehicles.path.item(self.id, REAR)
        if not (world.real_place and segment):
            return []
        tile = world.cached(Network).road_tile(lane_and_shape(world, segment)[0])
        name = Label(street_name(world, tile) or "It has no name", max_width=360, name="street")
        return [labelled("Street", name)]

    def _electrics(self, model: Model) -> list[Widget]:
        vehicles, rows = self.world.vehicles, list[Widget]()
        if model.battery_kwh:
            charge, full = vehicles.charge.item(self.id), model.battery_kwh * 1000
            kwh = portion(charge, full, model.battery_kwh)
            rows.append(labelled(f"{kwh} of {model.battery_kwh} kWh", meter(charge, full)))
        if self.world.setup.power and draws_current(self.world.road_types, model):
            volts, amps = VOLTS - vehicles.sag.item(self.id), vehicles.amps.item(self.id)
            on_wire = vehicles.poles[self.id] == PoleState.ON_WIRE and vehicles.path[self.id, REAR]
            rows.append(fact("From the wire", f"{volts} V, {amps} A" if on_wire else "nothing"))
        return rows

    def _paint_chase(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        self._chase.has_nights = self.session.view.has_nights
        camera, picture = Camera(area.size, zoom=4.0), pygame.Surface(area.size, depth=32)
        x, y, z = Poses(self.world, np.array([self.id])).sections.position.mean(0).tolist()
        camera.look_at_point(x, y, z + 2)
        self._chase.draw(picture, camera, seconds=0.004, shown_through=self.id)
        screen.blit(picture, area)

    def _paint_plan(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        screen.blit(plan_view.plan_view(self.world, self.id, area.size, self._solving), area)


def whereabouts(world: World, vehicle: int) -> str:
    vehicles = world.vehicles
    if not vehicles.path[vehicle, REAR]:
        return "In the depot."
    if vehicles.poles[vehicle] == PoleState.SPRUNG:
        return "Its poles have left the wire. The driver is seeing to them."
    if vehicles.sag[vehicle] == VOLTS and not vehicles.charge[vehicle]:
        return "Its wire is dead."
    leaving = " It is going off duty." * bool(vehicles.off_duty[vehicle])
    leaving = " It is due for renewal." if vehicles.retiring[vehicle] else leaving
    if vehicles.dwell[vehicle]:
        return _standing(world, vehicle) + leaving
    pace = "Held up" if vehicles.waited[vehicle] else f"{vehicles.speed[vehicle] * 0.0036:.0f} km/h"
    return f"{pace}, bound for {_goal(world, vehicle)}.{leaving}"


def _standing(world: World, vehicle: int) -> str:
    vehicles = world.vehicles
    if not (row := vehicles.last_call.item(vehicle)):
        return "Standing, with its doors open."
    stop, millis = (
        world.stops.title(world.calls.stop.item(row)),
        vehicles.dwell[vehicle] * STEP_MILLIS,
    )
    if vehicles.dwell[vehicle] <= vehicles.hold[vehicle]:
        return f"Holding at {stop} for {millis // 1000} s, to even out the gaps."
    return f"Calling at {stop}."


def _goal(world: World, vehicle: int) -> str:
    line, aim = world.vehicles.line.item(vehicle), world.vehicles.aims.item(vehicle, REAR)
    points = itinerary_of(world, line).points
    return title_of_point(world, points[aim % len(points)]) if aim >= 0 and points else "the depot"
