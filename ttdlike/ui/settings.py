"""The player's preferences, which hold for every game."""

from typing import Annotated

from msgspec import Meta, Struct


class Settings(Struct, forbid_unknown_fields=True):
    language: str = ""  # a code from `LANGUAGES`; any other follows the system
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    muted: bool = False
    scale_percent: Annotated[int, Meta(ge=0, le=400)] = 0  # 0 chooses a scale to suit the screen
    full_screen: bool = False
    nights: bool = True
    scrolling_pans: bool = False  # as on a trackpad; zooming then needs a pinch or Ctrl
    backup_minutes: Annotated[int, Meta(ge=0, le=120)] = 5  # 0 for never
    tutorial: bool = True
    hints: bool = True
    hints_given: tuple[str, ...] = ()
    keys: dict[str, tuple[str, ...]] = {}  # only the controls that the player has rebound
