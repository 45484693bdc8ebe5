"""The list of shelters, for the stop tools and for a stop's window."""

from collections.abc import Callable
from functools import partial

import pygame

from ttdlike.content.prices import money_text
from ttdlike.content.shelters import SEATED_PATIENCE_SECONDS, Shelter
from ttdlike.language import tr, tr_count
from ttdlike.ui.kit.widgets import Button, Widget
from ttdlike.ui.session import Session

# The picture that shows a design best: in a sheet of four, and in one of a whole stop.
_OPEN_TO_SW, _ROADSIDE_REAR, _STATION_REAR, _FOR_LORRIES = 2, 15, 7, 16
_WIDEST_TEXT = 230


def seats_hint() -> str:
    return tr(
        "Those who get a seat wait {seconds} s longer before they give up",
        seconds=SEATED_PATIENCE_SECONDS,
    )


def shelter_button(
    session: Session, chosen: str, choose: Callable[[str], object], number: int
) -> Widget:
    shelter = session.world.shelters[number]
    seats = tr_count("{count} seat", "{count} seats", shelter.capacity) * bool(shelter.capacity)
    price = f"+{money_text(shelter.price)}" * bool(shelter.price)
    text = ", ".join(filter(None, [tr(shelter.name), seats, price]))
    return Button(
        text,
        _icon(session, shelter),
        name=f"shelter_{shelter.key}",
        active=shelter.key == chosen,
        left=True,
        max_width=_WIDEST_TEXT,
        tooltip=f"{text}\n{seats_hint()}" if seats else text,
        action=partial(choose, shelter.key),
    )


def _icon(session: Session, shelter: Shelter) -> pygame.Surface | None:
    if not (sheet := session.art.sheet("shelter", shelter.key)):
        return session.icons.get("stop", "ROAD")
    number = _ROADSIDE_REAR if shelter.roadside else _STATION_REAR
    number += _FOR_LORRIES * (not shelter.passengers)
    return session.icons.get("shelter", shelter.key, number if number < len(sheet) else _OPEN_TO_SW)
