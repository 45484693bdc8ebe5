"""Chooses the window's language, and changes it in play."""

import pygame

from ttdlike import language
from ttdlike.packs.library import Library
from ttdlike.ui.session import Session
from ttdlike.ui.settings import Settings


def language_for(settings: Settings) -> str:
    """The player's choice, or else the first of the system's languages that the game speaks."""
    wanted = [settings.language, *(each["language"] for each in pygame.system.get_pref_locales())]
    return next((code for code in wanted if code in language.LANGUAGES), language.ENGLISH)


def change_language(session: Session, code: str) -> None:
    """Drop every text that was worded in the old language. The game itself is unchanged."""
    language.speak(code)
    world, before = session.world, session.library
    world.drop_caches()
    session.messages.notices.clear()
    if before.slots:
        library = Library((slot.read_again() for slot in before.slots), before)
        session.use_packs(library, world.road_types[session.road_type].label)
