"""Choosing a vehicle model, from a few or from hundreds."""

import time
from collections.abc import Callable
from functools import partial

import pygame

from ttdlike.content.models import LIFE, MODELS, AnyKind, Model
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count, translatable
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.portraits import portrait
from ttdlike.render.raster.colours import colour_of
from ttdlike.render.raster.sprite import to_surface
from ttdlike.sim.electric.batteries import range_in_tiles
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.ui.windows.transit.model_list import ORDERS, Entry, ModelList
from ttdlike.world.availability import models_on_sale
from ttdlike.world.clock import day_number
from ttdlike.world.world import World

_ROWS, _WIDTH, _GAP = 8, 960, 4
_PICTURE, _CELL, _FOLD, _SCROLLBAR, _WIDEST_NAME = (168, 44), 72, 44, 16, 240
_PICTURE_SCALE = 0.75
# A model's first picture decodes its sheets, so the pictures are made a few in each frame.
_PICTURE_SECONDS_A_FRAME = 0.003
_BACKDROP = (150, 168, 186)
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_ROWS, pygame.K_PAGEDOWN: _ROWS}
_TITLES = {
    "trolleybus": translatable("Choose a trolleybus"),
    "bus": translatable("Choose a bus"),
    "tram": translatable("Choose a tram"),
    "lorry": translatable("Choose a lorry"),
}
_VIRTUES = {
    "trolleybus": translatable(
        "Trolleybuses climb well, and are quiet and cheap to run. They need wire."
    ),
    "bus": translatable(
        "Diesels are cheap to buy and need no wire, but are loud, slow uphill and dear to run."
    ),
    "tram": translatable(
        "Trams carry most and cost most. They need track, and a ring of it to turn round."
    ),
}


class ModelDialog(Dialog):
    """Typing searches. The arrows mark a row, and Enter chooses that one."""

    longest_text = 40
    _typed = True

    def __init__(
        self,
        session: Session,
        kind: AnyKind,
        chosen: Callable[[Model], object],
        total: Callable[[Model], str] | None = None,
    ) -> None:
        self._total = total
        self._session, self._kind, self._chosen = session, kind, chosen
        self._list = ModelList()
        self._marked: int | None = None
        self._pictures: dict[tuple[str, tuple[int, int]], pygame.Surface] = {}
        self._seconds_spent, self._lacks_a_picture = 0.0, False  # in this frame
        self.title = tr(_TITLES[kind]) if kind in _TITLES else tr("Choose a vehicle")

    @property
    def is_busy(self) -> bool:
        return self._lacks_a_picture

    def mark(self, screen: pygame.Surface) -> None:
        self._seconds_spent, self._lacks_a_picture = 0.0, False

    def content(self) -> Widget:
        on_sale, entries = len(self._on_sale()), self._entries()
        found = sum(1 + entry.variants for entry in entries if not entry.is_variant)
        count = (
            tr("{part} of {whole}", part=found, whole=on_sale)
            if self.text
            else tr("{models} on sale", models=on_sale)
        )
        search = [
            Label(tr("Search"), theme.QUIET),
            self.text_box(240),
            Label(count, theme.QUIET, theme.SMALL, name="found", grow=True),
        ]
        rows = self.page_of(list(enumerate(entries)), lambda each: self._row(*each), _ROWS, _GAP)
        # The window keeps its height as a search narrows, so that nothing moves under the eye.
        room = max(_ROWS - self.rows_given_up, 1)
        blanks = [
            Canvas(_PICTURE, lambda *_: None) for _ in range(len(entries), min(on_sale, room))
        ]
        life = tr_count("They last {count} year.", "They last {count} years.", LIFE[self._kind])
        note = " ".join([tr(_VIRTUES.get(self._kind, "")), life]).strip()
        if (marked := self._marked_entry()) and marked.model.notes:
            note = shortened(tr(marked.model.notes).replace("\n", "; "), 200)
        return Column(
            [
                Row(search),
                Column([self._headings(len(entries) > room), *rows, *blanks], gap=_GAP),
                Label(note, theme.QUIET, theme.SMALL, max_width=_WIDTH, name="note"),
            ],
            width=_WIDTH,
        )

    def on_key(self, event: pygame.Event) -> bool:
        searched = self.text
        super().on_key(event)
        if self.text != searched:
            self.scroll, self._marked = 0, 0 if self.text else None
        elif event.type == pygame.KEYDOWN and event.key in _STEPS:
            self._move_mark(_STEPS[event.key])
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            entry = self._marked_entry()
            if entry and entry.variants:
                self._list.toggle(entry.family)
        return True

    def accept(self) -> None:
        if entry := self._marked_entry():
            self._choose(entry.model)

    def _on_sale(self) -> list[Model]:
        world = self._session.world
        return [world.models[index] for index in models_on_sale(world, self._kind)]

    def _entries(self) -> list[Entry]:
        return self._list.entries(self._on_sale(), self.text)

    def _marked_entry(self) -> Entry | None:
        return None if self._marked is None else dict(enumerate(self._entries())).get(self._marked)

    def _move_mark(self, by: int) -> None:
        to = self.scroll if self._marked is None else self._marked + by
        self._marked = max(min(to, len(self._entries()) - 1), 0)
        shown = max(_ROWS - self.rows_given_up, 1)
        self.scroll = min(max(self.scroll, self._marked - shown + 1), self._marked)

    def _headings(self, scrolls: bool) -> Widget:
        buttons: list[Widget] = [
            Button(
                tr(order.heading),
                name=f"sort_{name}",
                compact=True,
                active=name == self._list.order,
                action=partial(self._sort, name),
                width=_CELL,
                grow=name == "name",
                tooltip=tr("Sort by this; click again to reverse the order"),
            )
            for name, order in ORDERS.items()
        ]
        return Row([*buttons, *[Widget(width=_SCROLLBAR - _GAP)] * scrolls], gap=_GAP)

    def _sort(self, order: str) -> None:
        self._list.sort_by(order)
        self.scroll, self._marked = 0, None

    def _row(self, number: int, entry: Entry) -> Widget:
        world, model = self._session.world, entry.model
        choose = partial(self._choose, model)
        title = tr(model.name)
        hint = f"{title}\n{_particulars(world, model)}\n{tr(model.notes)}".strip()
        name = Button(title, active=number == self._marked, left=True, compact=True)
        name.name, name.action, name.tooltip = f"model_{model.key}", choose, hint
        name.max_width = _WIDEST_NAME
        below = Label(_particulars(world, model), theme.QUIET, theme.SMALL, max_width=_WIDEST_NAME)
        if self._total:
            below.text, below.name = self._total(model), f"total_{model.key}"
            below.colour = theme.ACTIVE
        figures = (
            *map(str, (model.year, model.capacity, model.speed_kmh, model.power_kw)),
            *map(money_text, (model.price, _monthly_cost(world, model))),
        )
        cells = [Label(text, centred=True, width=_CELL, max_width=_CELL) for text in figures]
        picture = Canvas(_PICTURE, partial(self._paint, model), action=choose, tooltip=hint)
        parts = [picture, Column([name, below], gap=3, grow=True)]
        if entry.is_variant:
            parts.insert(0, Widget(width=_FOLD // 2))
        elif entry.variants:
            parts.append(self._fold_button(entry))
        return Row([*parts, *cells], gap=_GAP)

    def _fold_button(self, entry: Entry) -> Widget:
        is_open = entry.family in self._list.unfolded
        return Button(
            "\N{MINUS SIGN}" if is_open else f"+{entry.variants}",
            name=f"variants_{entry.model.key}",
            compact=True,
            width=_FOLD,
            action=partial(self._list.toggle, entry.family),
            tooltip=tr("Hide its variants") if is_open else tr("Show its variants"),
        )

    def _paint(self, model: Model, screen: pygame.Surface, area: pygame.Rect) -> None:
        self._session.desktop.theme.plate(screen, area, _BACKDROP)
        key = model.key, area.size
        if key not in self._pictures and self._seconds_spent <= _PICTURE_SECONDS_A_FRAME:
            began = time.perf_counter()
            self._pictures[key] = self._draw_picture(model, area.size)
            self._seconds_spent += time.perf_counter() - began
        if picture := self._pictures.get(key):
            screen.blit(picture, picture.get_rect(center=area.center))
        else:
            self._lacks_a_picture = True

    def _draw_picture(self, model: Model, size: tuple[int, int]) -> pygame.Surface:
        session, day = self._session, day_number(self._session.world)
        facts = TileFacts(built_day=day, today=day, left_hand=session.world.setup.left_hand)
        picture = to_surface(portrait(session.art, model, colour_of(session.company), facts))
        usual = _PICTURE_SCALE * size[0] / _PICTURE[0]
        scale = min(usual, (size[0] - 4) / picture.width, (size[1] - 2) / picture.height)
        return pygame.transform.smoothscale_by(picture, scale)

    def _choose(self, model: Model) -> None:
        self.close()
        self._chosen(model)


def _particulars(world: World, model: Model) -> str:
    """What the columns do not say."""
    facts = [tr("{metres:.3g} m", metres=model.length_mm / 1000)]
    if model.battery_kwh:
        facts.append(
            tr_count(
                "{count} tile without wire", "{count} tiles without wire", range_in_tiles(model)
            )
        )
    if not any((ours.kind, ours.road_type) == (model.kind, model.road_type) for ours in MODELS):
        facts.append(
            tr("needs {road_type}", road_type=world.road_types.named(model.road_type).title)
        )
    if len(model.liveries) > 1:
        facts.append(tr_count("{count} livery", "{count} liveries", len(model.liveries)))
    if model.last_year:
        facts.append(tr("sold until {year}", year=model.last_year))
    return ", ".join(facts)


def _monthly_cost(world: World, model: Model) -> int:
    return model.monthly_cost * world.setup.terms.running_cost_percent // 100


def summary(world: World, model: Model) -> str:
    capacity = (
        tr_count("{count} crate", "{count} crates", model.capacity)
        if model.kind == "lorry"
        else tr_count("{count} person", "{count} people", model.capacity)
    )
    price, cost = money_text(model.price), money_text(_monthly_cost(world, model))
    lines = [
        tr(
            "{capacity}, {speed} km/h, {power} kW, {length:g} m",
            capacity=capacity,
            speed=model.speed_kmh,
            power=model.power_kw,
            length=model.length_mm / 1000,
        ),
        tr("{price} each, {cost} a month to run", price=price, cost=cost),
    ]
    if model.battery_kwh:
        lines.append(
            tr_count(
                "{kwh} kWh: {count} tile without wire",
                "{kwh} kWh: {count} tiles without wire",
                range_in_tiles(model),
                kwh=model.battery_kwh,
            )
        )
    return "\n".join(lines)
