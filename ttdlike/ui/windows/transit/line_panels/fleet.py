"""A line's vehicles: how many there are, what each is doing, and exchanging them."""

from functools import partial

from ttdlike.commands.command import Refusal
from ttdlike.commands.transit.lines import ReplaceVehicles, SetAutoreplace, SetVehicles
from ttdlike.content.models import Model
from ttdlike.content.prices import money_text
from ttdlike.queries.lines.whereabouts import in_depot
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, link, stepper, switch
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import Question
from ttdlike.ui.windows.transit.models import ModelDialog
from ttdlike.ui.windows.transit.vehicle import whereabouts
from ttdlike.world.lookup import model_of

_WIDEST_NOTE = 230


def fleet_size(session: Session, line: int, is_own: bool) -> Widget:
    world, size = session.world, len(session.world.vehicles.of_line(line))
    parked = in_depot(world, line)
    when = f"in {parked.next_in_seconds} s" if parked.next_in_seconds else "when the way is clear"
    reasons = {
        "waiting for the line to be ready": parked.shut_in,
        "resting": parked.resting,
        "with no room on the route": parked.without_room,
        f"due out, next {when}": parked.due_out,
    }
    listed = ", ".join(f"{count} {reason}" for reason, count in reasons.items() if count)
    running = Label(f"{size - sum(reasons.values())} on the road", name="running", grow=True)
    lines: list[Widget] = [running]
    if listed:
        text = f"In the depot: {listed}"
        lines.append(Label(text, theme.QUIET, theme.SMALL, _WIDEST_NOTE, name="in_depot"))
    less = partial(session.execute, SetVehicles(line, size - 1)) if size and is_own else None
    more = partial(session.execute, SetVehicles(line, size + 1)) if is_own else None
    price = f"Buy one for {money_text(model_of(world, line).price)}"
    count = stepper("vehicles", f"{size} vehicle{'s' * (size != 1)}", less, more, price)
    return Row([Column(lines, gap=1, grow=True), Column([count])])


def vehicle_row(session: Session, vehicle: int) -> Widget:
    world, vehicles = session.world, session.world.vehicles
    capacity = world.models[vehicles.model.item(vehicle)].capacity
    load = vehicles.load.item(vehicle) + vehicles.crates.item(vehicle)
    opener = session.opener(Subject("vehicle", vehicle))
    name = link(whereabouts(world, vehicle), opener, f"vehicle_{vehicle}")
    bar = meter(load, capacity, theme.GOOD)
    name.max_width, name.tooltip = _WIDEST_NOTE, name.text
    bar.tooltip = f"{load} of {capacity} aboard"
    return Row([name, bar], gap=4)


def replacement(session: Session, line: int) -> list[Widget]:
    world, model = session.world, model_of(session.world, line)
    on = bool(world.lines.autoreplace[line])
    fleet = world.road_types.named(model.listed_under).replace_text or "Vehicles"
    hint = "One by one, each goes to the depot and is exchanged for the newest of its sort"
    toggle = partial(session.execute, SetAutoreplace(line, not on))
    dialog = partial(ModelDialog, session, model.kind, partial(_ask_to_replace, session, line))
    change = Button("Change model\N{HORIZONTAL ELLIPSIS}", name="replace_vehicles", compact=True)
    change.action = lambda: session.desktop.open(dialog())
    return [
        Row([Label(model.name, theme.QUIET, grow=True, max_width=_WIDEST_NOTE), change]),
        switch(f"{fleet}: renew when worn", "autoreplace", on, toggle, hint),
    ]


def _ask_to_replace(session: Session, line: int, model: Model) -> None:
    command = ReplaceVehicles(line, model.key)
    if isinstance(plan := session.plan(command), Refusal):
        session.messages.notify(plan.reason, theme.ALARM)
        return
    text = f"Exchange them all for the {model.name} now, for {money_text(plan.cost)}?"
    session.desktop.open(Question(text, "Exchange", partial(session.execute, command)))
