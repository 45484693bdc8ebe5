"""Controls, and the keys that work them. A *chord* is a key's name after those held with it."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

from ttdlike.language import tr, translatable
from ttdlike.ui.kit.widgets import Action
from ttdlike.ui.settings import Settings

_HELD = (
    ("ctrl+", pygame.KMOD_CTRL | pygame.KMOD_GUI),
    ("alt+", pygame.KMOD_ALT),
    ("shift+", pygame.KMOD_SHIFT),
)
_MODIFIER_KEYS = {
    pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_LALT, pygame.K_RALT,
    pygame.K_LSHIFT, pygame.K_RSHIFT, pygame.K_LGUI, pygame.K_RGUI,
}  # fmt: skip
_OTHER_ALPHABETS = range(ord("\N{GREEK CAPITAL LETTER HETA}"), 0x10000)
# Other keys are called what is printed on them.
_UNLETTERED = {
    "space": translatable("Space"),
    "left": translatable("Left"),
    "right": translatable("Right"),
    "up": translatable("Up"),
    "down": translatable("Down"),
}


class Control(NamedTuple):
    name: str  # also names its button and its icon
    title: str
    chords: tuple[str, ...]  # unless the player has changed them
    action: Action | None
    active: bool = False


def chord_of(event: pygame.Event) -> str:
    """The chord that a key event makes. It is empty for Shift and the like on their own."""
    if event.key in _MODIFIER_KEYS or not (name := pygame.key.name(_latin_key(event))):
        return ""
    return "".join(prefix for prefix, mask in _HELD if event.mod & mask) + name


def _latin_key(event: pygame.Event) -> int:
    """In a Cyrillic or Greek layout, a letter's key counts as the Latin letter in its place."""
    key: int = event.key
    if key in _OTHER_ALPHABETS and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        key = pygame.K_a + event.scancode - pygame.KSCAN_A
    return key


def chords_for(settings: Settings, control: Control) -> tuple[str, ...]:
    chords = settings.keys.get(control.name, control.chords)
    return tuple(chord.strip().lower() for chord in chords)


def control_for(settings: Settings, controls: Iterable[Control], chord: str) -> Control | None:
    """Shift is ignored where it means nothing, since some layouts need it for + or for digits."""
    # A key that the player chose wins over the default key of a tool that is newer than the choice.
    ranked = sorted(controls, key=lambda control: control.name in settings.keys)
    bound = {each: control for control in ranked for each in chords_for(settings, control)}
    return bound.get(chord) or bound.get(chord.replace("shift+", ""))


def rebind(settings: Settings, controls: Iterable[Control], name: str, chord: str) -> None:
    """Give a control a new chord. Any other control that had the chord loses it."""
    for control in controls:
        if chord in (chords := chords_for(settings, control)):
            settings.keys[control.name] = tuple(each for each in chords if each != chord)
    settings.keys[name] = (chord,)


def spelt(settings: Settings, control: Control) -> str:
    names = [_chord_name(chord) for chord in chords_for(settings, control)[:2]]
    return tr("{key} or {other}", key=names[0], other=names[1]) if names[1:] else "".join(names)


def _chord_name(chord: str) -> str:
    held, plus, key = chord.rpartition("+")
    return held.title() + plus + tr(_UNLETTERED[key]) if key in _UNLETTERED else chord.title()


def tooltip_for(settings: Settings, control: Control) -> str:
    return f"{control.title} ({keys})" if (keys := spelt(settings, control)) else control.title
