"""Choosing a vehicle model."""

from collections.abc import Callable
from functools import partial

from ttdlike.content.models import LIFE, AnyKind, Model
from ttdlike.content.prices import money_text
from ttdlike.packs.graphics.headings import FRAME_OF_VIEW
from ttdlike.sim.electric.batteries import range_in_tiles
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.world.availability import models_on_sale
from ttdlike.world.world import World

_SIDE_VIEW = FRAME_OF_VIEW[3]  # heading SE
_VIRTUES = {
    "trolleybus": "Trolleybuses climb well, and are quiet and cheap to run. They need wire.",
    "bus": "Diesels are cheap to buy and need no wire, but are loud, slow uphill and dear to run.",
    "tram": "Trams carry most and cost most. They need track, and a ring of it to turn round.",
}


class ModelDialog(Dialog):
    def __init__(
        self,
        session: Session,
        kind: AnyKind,
        chosen: Callable[[Model], object],
        total: Callable[[Model], str] | None = None,
    ) -> None:
        self._total = total
        self._session, self._kind, self._chosen = session, kind, chosen
        self.title = f"Choose a {kind}"

    def content(self) -> Widget:
        world = self._session.world
        rows = [self._row(world.models[n]) for n in reversed(models_on_sale(world, self._kind))]
        note = f"{_VIRTUES.get(self._kind, '')} They last {LIFE[self._kind]} years.".strip()
        return Column(
            [Label(note, theme.QUIET, wrap=460), *self.page(rows, 5 if self._total else 7)]
        )

    def _row(self, model: Model) -> Widget:
        button = Button(
            f"{model.name} ({_years(model)})",
            self._session.icons.get("vehicle", model.key, _SIDE_VIEW, model.stand_ins[0]),
            name=f"model_{model.key}",
            left=True,
            max_width=280,
            grow=True,
            action=partial(self._choose, model),
        )
        facts: list[Widget] = [Label(summary(self._session.world, model), theme.QUIET, theme.SMALL)]
        if self._total:
            total = self._total(model)
            facts.append(Label(total, theme.ACTIVE, theme.SMALL, 240, name=f"total_{model.key}"))
        return Row([button, Column(facts, gap=1, width=240)])

    def _choose(self, model: Model) -> None:
        self.close()
        self._chosen(model)


def _years(model: Model) -> str:
    return f"{model.year}\N{EN DASH}{model.last_year}" if model.last_year else str(model.year)


def summary(world: World, model: Model) -> str:
    monthly_cost = model.monthly_cost * world.setup.terms.running_cost_percent // 100
    cargo = "crates" if model.kind == "lorry" else "people"
    return (
        f"{model.capacity} {cargo}, {model.speed_kmh} km/h, {model.power_kw} kW, "
        f"{model.length_mm / 1000:g} m\n"
        f"{money_text(model.price)} each, {money_text(monthly_cost)} a month to run"
    ) + f"\n{model.battery_kwh} kWh: {range_in_tiles(model)} tiles without wire" * bool(
        model.battery_kwh
    )
