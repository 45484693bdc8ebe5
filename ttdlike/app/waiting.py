"""Shows a progress bar during a long job, and keeps the window responsive."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

import pygame

from ttdlike.ui.host import Progress, Result
from ttdlike.ui.kit import display, theme
from ttdlike.ui.kit.theme import Theme

# Work that ends sooner than this shows nothing.
_QUICK_SECONDS, _FRAME_SECONDS = 0.2, 0.05
_INPUT = (
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEMOTION,
    pygame.MOUSEWHEEL,
)


class WindowClosed(BaseException):
    """Like `KeyboardInterrupt`, this is the player's wish and no fault."""


def work(title: str, job: Callable[[Progress], Result]) -> Result:
    """Run a job on another thread. The game stands still until it is done."""
    shares: list[float] = []
    future, patience = in_the_background(lambda: job(shares.append)), _QUICK_SECONDS
    while not wait([future], patience).done:
        show_progress(title, shares[-1] if shares else None)
        patience = _FRAME_SECONDS
    return future.result()


def wait_unless_closed(
    future: Future[Result], progress: Callable[[], tuple[str, float | None]]
) -> Result:
    """For work before play, which may be abandoned. `progress` gives a title and a share."""
    patience = _QUICK_SECONDS
    while not wait([future], patience).done:
        if pygame.event.get(pygame.QUIT):
            raise WindowClosed
        show_progress(*progress())
        patience = _FRAME_SECONDS
    return future.result()


def in_the_background(job: Callable[[], Result]) -> Future[Result]:
    worker = ThreadPoolExecutor(1)
    future = worker.submit(job)
    worker.shutdown(wait=False)
    return future


def show_progress(title: str, share: float | None) -> None:
    """Draw the progress bar. If `share` is None, the bar sweeps to and fro."""
    # Discard input, which was meant for the previous screen. A request to quit stays in the queue.
    pygame.event.clear(_INPUT)
    look = Theme((screen := display.surface()).size, density=display.density())
    plate = pygame.Rect(0, 0, look.px(360), look.px(86)).move_to(center=screen.get_rect().center)
    look.plate(screen, plate, theme.PANEL, theme.EDGE)
    text = look.text(f"{title}\N{HORIZONTAL ELLIPSIS}", size=theme.LARGE)
    screen.blit(text, text.get_rect(center=plate.center).move(0, -look.px(14)))
    track = plate.inflate(-look.px(40), look.px(12) - plate.height).move(0, look.px(20))
    look.plate(screen, track, theme.EDGE)
    bar = track.move_to(width=round(track.width * (0.2 if share is None else share)))
    if share is None:
        bar.left += round(track.width * 0.8 * abs(time.monotonic() / 0.8 % 2 - 1))
    look.plate(screen, bar, theme.ACTIVE)
    display.show()
