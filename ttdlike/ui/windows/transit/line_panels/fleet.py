"""A line's vehicles: how many there are, what each is doing, and exchanging them."""

from functools import partial

import numpy as np

from ttdlike.commands.command import Refusal
from ttdlike.commands.transit.lines import ReplaceVehicles, SetAutoreplace, SetVehicles
from ttdlike.content.models import Model
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_as, tr_count, translatable
from ttdlike.queries.lines.whereabouts import in_depot
from ttdlike.sim.transit.fleet import resale_value, wear
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.rows import link, stepper, switch
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import Question
from ttdlike.ui.windows.transit.models import ModelDialog
from ttdlike.ui.windows.transit.vehicle import whereabouts
from ttdlike.world.clock import month_number
from ttdlike.world.lookup import model_of

_WIDEST_NOTE = 230
_DUE_SOON = translatable("{vehicles} due out, next in {seconds} s")
_DUE_WHEN_CLEAR = translatable("{vehicles} due out, next when the way is clear")


def fleet_size(session: Session, line: int, is_own: bool) -> Widget:
    world, size = session.world, len(session.world.vehicles.of_line(line))
    parked = in_depot(world, line)
    reasons = [
        (parked.shut_in, translatable("{vehicles} waiting for the line to be ready")),
        (parked.resting, translatable("{vehicles} resting")),
        (parked.without_room, translatable("{vehicles} with no room on the route")),
        (parked.due_out, _DUE_SOON if parked.next_in_seconds else _DUE_WHEN_CLEAR),
    ]
    listed = ", ".join(
        tr(reason, vehicles=count, seconds=parked.next_in_seconds)
        for count, reason in reasons
        if count
    )
    out = size - sum(count for count, _ in reasons)
    running = Label(tr("{vehicles} on the road", vehicles=out), name="running", grow=True)
    lines: list[Widget] = [running]
    if listed:
        text = tr("In the depot: {reasons}", reasons=listed)
        lines.append(Label(text, theme.QUIET, theme.SMALL, _WIDEST_NOTE, name="in_depot"))
    else:  # so that what is below does not jump as vehicles come and go
        lines.append(Label(tr("None in the depot"), theme.QUIET, theme.SMALL))
    less = partial(session.execute, SetVehicles(line, size - 1)) if size and is_own else None
    more = partial(session.execute, SetVehicles(line, size + 1)) if is_own else None
    price = tr("Buy one for {price}", price=money_text(model_of(world, line).price))
    if (wear(world, world.vehicles.of_line(line)) >= 100).any():
        price += "\n" + tr("A new one joins the fleet. Selling takes the worn-out first")
    count = stepper(
        "vehicles", tr_count("{count} vehicle", "{count} vehicles", size), less, more, price
    )
    return Row([Column(lines, gap=1, grow=True), Column([count])])


def vehicle_row(session: Session, vehicle: int) -> Widget:
    world, vehicles = session.world, session.world.vehicles
    capacity = world.models[vehicles.model.item(vehicle)].capacity
    load = vehicles.load.item(vehicle) + vehicles.crates.item(vehicle)
    opener = session.opener(Subject("vehicle", vehicle))
    name = link(whereabouts(world, vehicle), opener, f"vehicle_{vehicle}")
    bar = meter(load, capacity, theme.GOOD)
    name.max_width, name.tooltip = _WIDEST_NOTE - 44, name.text
    bar.tooltip = tr("{load} of {capacity} aboard", load=load, capacity=capacity)
    years = (month_number(world) - vehicles.bought.item(vehicle)) // 12
    ink = theme.BAD if wear(world, np.array([vehicle])).item() >= 100 else theme.QUIET
    text = (
        tr_count("{count} year", "{count} years", years)
        if years > 0
        else tr_as("age of a vehicle", "New")
    )
    age = Label(text, ink, theme.SMALL, centred=True, width=56, name=f"age_{vehicle}")
    return Row([name, age, bar], gap=4)


def replacement(session: Session, line: int) -> list[Widget]:
    world, model = session.world, model_of(session.world, line)
    on = bool(world.lines.autoreplace[line])
    fleet = tr(world.road_types.named(model.listed_under).replace_text) or tr("Vehicles")
    hint = tr("One by one, each goes to the depot and is exchanged for the newest of its sort")
    toggle = partial(session.execute, SetAutoreplace(line, not on))
    ask, total = partial(_ask_to_replace, session, line), partial(_exchange_price, session, line)
    dialog = partial(ModelDialog, session, model.kind, ask, total)
    change = Button(
        tr("Change model\N{HORIZONTAL ELLIPSIS}"), name="replace_vehicles", compact=True
    )
    change.action = lambda: session.desktop.open(dialog())
    return [
        Row([Label(tr(model.name), theme.QUIET, grow=True, max_width=_WIDEST_NOTE), change]),
        switch(tr("{fleet}: renew when worn", fleet=fleet), "autoreplace", on, toggle, hint),
    ]


def _exchange_price(session: Session, line: int, model: Model) -> str:
    """Reckoned without a plan, so that it shows even when the company cannot pay."""
    ids = session.world.vehicles.of_line(line)
    cost = len(ids) * model.price - int(resale_value(session.world, ids).sum())
    if cost < 0:
        return tr(
            "Exchanging {vehicles} brings in {money}", vehicles=len(ids), money=money_text(-cost)
        )
    return tr("Exchanging {vehicles} costs {money}", vehicles=len(ids), money=money_text(cost))


def _ask_to_replace(session: Session, line: int, model: Model) -> None:
    command = ReplaceVehicles(line, model.key)
    if isinstance(plan := session.plan(command), Refusal):
        session.messages.notify(plan.reason, theme.ALARM)
        return
    text = tr(
        "Exchange them all for the {model} now, for {price}? The new ones all start from "
        "the depot, so there will be a gap in the service.",
        model=tr(model.name),
        price=money_text(plan.cost),
    )
    session.desktop.open(Question(text, tr("Exchange"), partial(session.execute, command)))
