"""One of a company's vehicles."""

import time
from functools import partial

import numpy as np
import pygame

from ttdlike.content.models import Model, kind_name
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count
from ttdlike.queries.poses import Poses
from ttdlike.render import plan_view
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.lines.itinerary import itinerary_of
from ttdlike.sim.roads.network import Network
from ttdlike.sim.roads.physics import draws_current
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.sim.transit import fleet
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import legend, meter, portion
from ttdlike.ui.kit.rows import labelled
from ttdlike.ui.kit.widgets import Button, Canvas, Label, Row, Widget
from ttdlike.ui.overlays.marks import point_at
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import Details, fact, line_row, money_label
from ttdlike.world.clock import STEP_MILLIS, month_number
from ttdlike.world.lookup import street_name
from ttdlike.world.state.transport import REAR, PoleState
from ttdlike.world.world import World

_VIEW = 220, 150
_BAKING_SECONDS = 0.004  # of each frame, for the chase view


class VehicleWindow(Details):
    def __init__(self, session: Session, id: int) -> None:
        super().__init__(session, id)
        self._solving = False
        self._chase = session.view.twin()

    @property
    def is_busy(self) -> bool:
        return bool(self.world.vehicles.path[self.id, REAR]) and not self._chase.is_complete

    def rows(self) -> list[Widget]:
        world, vehicles, ids = self.world, self.world.vehicles, np.array([self.id])
        if not (line := vehicles.line.item(self.id)):
            return [Label(tr("It has been sold."))]
        model = world.models[vehicles.model.item(self.id)]
        # Translators: a model's name, and "trolleybus", "tram" or the like.
        self.title = tr("{model} {kind}", model=tr(model.name), kind=kind_name(model.kind))
        self.accent = line_colour(world, line)
        load = vehicles.load.item(self.id) + vehicles.crates.item(self.id)
        years, wear = (
            (month_number(world) - vehicles.bought.item(self.id)) // 12,
            fleet.wear(world, ids).item(),
        )
        cost, value = fleet.running_cost(world, ids).item(), fleet.resale_value(world, ids).item()
        return [
            *(self._views(model) if vehicles.path[self.id, REAR] else []),
            line_row(self.session, line),
            Label(whereabouts(world, self.id), wrap=2 * _VIEW[0], name="whereabouts"),
            *self._street(),
            *self._electrics(model),
            labelled(
                tr("{load} of {capacity} aboard", load=load, capacity=model.capacity),
                meter(load, model.capacity),
            ),
            labelled(
                tr_count("Wear after {count} year", "Wear after {count} years", years),
                meter(wear, 100, theme.BAD),
            ),
            fact(tr("Costs a month; would sell for"), f"{money_text(cost)}; {money_text(value)}"),
            labelled(tr("Profit since new"), money_label(vehicles.profit.item(self.id))),
        ]

    def mark(self, screen: pygame.Surface) -> None:
        ids = np.intersect1d(self.world.vehicles.in_service(), self.id)
        for position in Poses(self.world, ids).position.tolist():
            point_at(screen, self.session, position)

    def _views(self, model: Model) -> list[Widget]:
        session, following = self.session, self.session.following == self.id
        follow = partial(setattr, session, "following", 0 if following else self.id)
        buttons: list[Widget] = [
            Button(tr("Follow"), name="follow", compact=True, active=following, action=follow)
        ]
        if model.poles:
            toggle = partial(setattr, self, "_solving", not self._solving)
            buttons.append(
                Button(
                    tr("Solver"), name="solver", compact=True, active=self._solving, action=toggle
                )
            )
        if self._solving:
            keys = plan_view.REACH, plan_view.CHOSEN, plan_view.REJECTED
            buttons.append(legend((tr("reach"), tr("root chosen"), tr("other root")), keys))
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
        name = Label(street_name(world, tile) or tr("It has no name"), max_width=360, name="street")
        return [labelled(tr("Street"), name)]

    def _electrics(self, model: Model) -> list[Widget]:
        vehicles, rows = self.world.vehicles, list[Widget]()
        if model.battery_kwh:
            charge, full = vehicles.charge.item(self.id), model.battery_kwh * 1000
            kwh = portion(charge, full, model.battery_kwh)
            rows.append(
                labelled(
                    tr("{charge} of {full} kWh", charge=kwh, full=model.battery_kwh),
                    meter(charge, full),
                )
            )
        if self.world.setup.power and draws_current(self.world.road_types, model):
            volts, amps = VOLTS - vehicles.sag.item(self.id), vehicles.amps.item(self.id)
            on_wire = vehicles.poles[self.id] == PoleState.ON_WIRE and vehicles.path[self.id, REAR]
            rows.append(
                fact(
                    tr("From the wire"),
                    tr("{volts} V, {amps} A", volts=volts, amps=amps) if on_wire else tr("nothing"),
                )
            )
        return rows

    def _paint_chase(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        self._chase.has_nights = self.session.view.has_nights
        # There is no closer zoom, so on a dense screen the picture is enlarged.
        times = max(1, int(area.width / _VIEW[0] + 0.25))
        size = area.width // times, area.height // times
        camera, picture = Camera(size, zoom=4.0), pygame.Surface(size, depth=32)
        x, y, z = Poses(self.world, np.array([self.id])).sections.position.mean(0).tolist()
        camera.look_at_point(x, y, z + 2)
        self._chase.draw(picture, camera, hurried=True, shown_through=self.id)
        self._chase.viewpoint.bake(time.perf_counter() + _BAKING_SECONDS)
        screen.blit(pygame.transform.smoothscale(picture, area.size), area)

    def _paint_plan(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        screen.blit(plan_view.plan_view(self.world, self.id, area.size, self._solving), area)


def whereabouts(world: World, vehicle: int) -> str:
    vehicles = world.vehicles
    if not vehicles.path[vehicle, REAR]:
        return tr("In the depot.")
    if vehicles.poles[vehicle] == PoleState.SPRUNG:
        return tr("Its poles have left the wire. The driver is seeing to them.")
    if vehicles.sag[vehicle] == VOLTS and not vehicles.charge[vehicle]:
        return tr("Its wire is dead.")
    goal, kmh = _goal(world, vehicle), vehicles.speed.item(vehicle) * 0.0036
    if vehicles.dwell[vehicle]:
        text = _standing(world, vehicle)
    elif vehicles.waited[vehicle]:
        text = (
            tr("Held up, bound for {goal}.", goal=goal)
            if goal
            else tr("Held up, bound for the depot.")
        )
    elif goal:
        text = tr("{speed:.0f} km/h, bound for {goal}.", speed=kmh, goal=goal)
    else:
        text = tr("{speed:.0f} km/h, bound for the depot.", speed=kmh)
    if vehicles.retiring[vehicle]:
        return text + " " + tr("It is due for renewal.")
    return text + " " + tr("It is going off duty.") if vehicles.off_duty[vehicle] else text


def _standing(world: World, vehicle: int) -> str:
    vehicles = world.vehicles
    if not (row := vehicles.last_call.item(vehicle)):
        return tr("Standing, with its doors open.")
    stop, millis = (
        world.stops.title(world.calls.stop.item(row)),
        vehicles.dwell[vehicle] * STEP_MILLIS,
    )
    if vehicles.dwell[vehicle] <= vehicles.hold[vehicle]:
        return tr(
            "Holding at {stop} for {seconds} s, to even out the gaps.",
            stop=stop,
            seconds=millis // 1000,
        )
    return tr("Calling at {stop}.", stop=stop)


def _goal(world: World, vehicle: int) -> str:
    """The title of the next stop in its line's list, or nothing if it is going to the depot."""
    line, aim = world.vehicles.line.item(vehicle), world.vehicles.aims.item(vehicle, REAR)
    points = itinerary_of(world, line).points
    ahead = (points[(aim + n) % len(points)] for n in range(len(points) if aim >= 0 else 0))
    return next((world.stops.title(point) for point in ahead if isinstance(point, int)), "")
