"""The system's window. The game draws and points in its real pixels, however dense they are.

macOS, Windows and Wayland measure a window and the pointer in points, which may be several pixels
wide. `pygame.display.set_mode` would give one pixel for each, for the system to stretch.
"""

import os

import pygame

from ttdlike.errors import GameError
from ttdlike.language import english
from ttdlike.ui.kit import theme

_TITLE = "ttdlike"
_USUAL_SIZE = 1600, 900
_SHARE_OF_DESKTOP = 0.9
_POINTING = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP

# Until one is open, the game draws on `pygame.display`, as tests and benchmarks have it do.
_window: pygame.Window | None = None


def open_window() -> None:
    """Show the game's name in a new window, unless one is open."""
    global _window
    if _window:
        return
    _start_video()
    desktop = pygame.display.get_desktop_sizes()[0]
    # X11 has no points, so there a dense screen is only a large one.
    times = int(theme.scale_for(desktop))
    sides = zip(_USUAL_SIZE, desktop, strict=True)
    size = [min(side * times, int(available * _SHARE_OF_DESKTOP)) for side, available in sides]
    _window = pygame.Window(_TITLE, size, resizable=True, allow_high_dpi=True)
    (screen := surface()).fill(theme.EDGE)
    name = theme.Theme(screen.size, density=density()).text(_TITLE, theme.QUIET, theme.HUGE)
    screen.blit(name, name.get_rect(center=(screen.width // 2, screen.height // 3)))
    show()


def close_window() -> None:
    global _window
    if _window:
        _window.destroy()
    _window = None


def surface() -> pygame.Surface:
    screen = _window.get_surface() if _window else pygame.display.get_surface()
    assert screen is not None
    return screen


def show() -> None:
    if _window:
        _window.flip()
    else:
        pygame.display.flip()


def density() -> float:
    """Pixels to a point."""
    return round(surface().width / _window.size[0], 2) if _window else 1.0


def in_pixels(event: pygame.Event) -> pygame.Event:
    if event.type not in _POINTING or not _window or surface().size == _window.size:
        return event
    scale = pygame.Vector2(surface().size).elementwise() / pygame.Vector2(_window.size)

    def pixel_at(point: pygame.Vector2) -> tuple[int, int]:
        return int((point.x + 0.5) * scale.x), int((point.y + 0.5) * scale.y)

    point = pygame.Vector2(event.pos)
    # Scaling both ends of a move keeps what is dragged under the pointer, with no drift.
    (x, y), (last_x, last_y) = pixel_at(point), pixel_at(point - event.dict.get("rel", (0, 0)))
    return pygame.Event(event.type, event.dict | {"pos": (x, y), "rel": (x - last_x, y - last_y)})


def set_full_screen(wanted: bool) -> None:
    assert _window
    if wanted:
        _window.set_fullscreen(desktop=True)
    else:
        _window.set_windowed()


def set_icon(icon: pygame.Surface) -> None:
    assert _window
    _window.set_icon(icon)


def _start_video() -> None:
    # Without this, Windows hides the screen's density and stretches the picture.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    advice = english("`ttdlike new`, `run` and `screenshot` work without one")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise GameError(english(f"cannot open a window ({error}); {advice}")) from error
    # With no display SDL quietly draws to nowhere, and the game would seem to hang.
    if (
        pygame.display.get_driver() in ("offscreen", "dummy")
        and "SDL_VIDEODRIVER" not in os.environ
    ):
        raise GameError(english(f"there is no display to open a window on; {advice}"))
