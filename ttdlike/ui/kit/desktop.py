"""The stack of windows: it lays them out, draws them and routes input to them."""

from typing import TypeVar

import pygame

from ttdlike.ui.kit import display
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.fitting import fitted
from ttdlike.ui.kit.placing import Signboard, nearest_room
from ttdlike.ui.kit.snapshot import Snapshot
from ttdlike.ui.kit.theme import SMALL, TEXT, Theme
from ttdlike.ui.kit.turns import Turns
from ttdlike.ui.kit.widgets import Canvas, Slide, Widget
from ttdlike.ui.kit.window import Window

_MARGIN = 8
_CLEAR_OF_BARS, _CLEAR_ROUND_A_SUBJECT = 4, 100
_TOOLTIP_WIDTH, _TOOLTIP_LINES = 300, 24

AnyWindow = TypeVar("AnyWindow", bound=Window)


class Desktop:
    def __init__(self, size: tuple[int, int]) -> None:
        self.pointer = (0, 0)
        self._windows: list[Window] = []
        self._trees: dict[Window, Widget] = {}
        self._dragging: Window | None = None
        self._sliding: Slide | None = None
        self._resting: dict[Window, Snapshot | None] = {}  # may keep their trees until their turn
        self._turns, self._laid_out_for = Turns(), self.pointer
        self.size = size
        self.resize(size)

    def resize(self, size: tuple[int, int], scale: float = 0) -> None:
        window, widget = self._window_at(self.pointer), self._widget_at(self.pointer)
        only_rescaled = size == self.size
        self.size, self.wanted_scale = size, scale
        self.theme = Theme(size, scale, display.density())
        for each in self._windows:
            each.rows_given_up, each.shrunk_to, each.nudge = 0, 1.0, None
        self.lay_out()
        # The button that changed the scale stays under the pointer, to be pressed again.
        moved = self.widget(widget.name) if only_rescaled and widget and widget.name else None
        if moved and window in self._trees and not window.bar:
            shift = self.pointer[0] - moved.rect.centerx, self.pointer[1] - moved.rect.centery
            window.dragged_to = self._trees[window].rect.move(shift).topleft

    @property
    def windows(self) -> list[Window]:
        """The open windows, from back to front."""
        self._windows = [window for window in self._windows if not window.closed]
        return sorted(self._windows, key=lambda window: window.modal)

    @property
    def modal(self) -> Window | None:
        return next((window for window in reversed(self.windows) if window.modal), None)

    def open(self, window: Window) -> None:
        """Show a window in front, in place of any other of its class."""
        if (old := self.find(type(window))) and not old.pinned:
            window.dragged_to = old.dragged_to
            old.close()
        self._windows.append(window)

    def find(self, kind: type[AnyWindow]) -> AnyWindow | None:
        return next(
            (
                window
                for window in self._windows[::-1]
                if type(window) is kind and not window.closed
            ),
            None,
        )

    def close_all(self) -> None:
        for window in self.windows:
            if not window.bar and not window.pinned:
                window.close()

    def widget(self, name: str) -> Widget | None:
        self.lay_out()
        every = (widget for tree in reversed(self._trees.values()) for widget in tree.walk())
        return next((widget for widget in every if widget.name == name), None)

    def trees(self) -> list[Widget]:
        """Each window's widgets, as they were last laid out."""
        return list(self._trees.values())

    def tree_of(self, window: Window) -> Widget:
        return self._trees[window]

    def rects(self) -> list[pygame.Rect]:
        return [tree.rect for tree in self._trees.values()]

    def lasting_rects(self) -> list[pygame.Rect]:
        """Those of the windows that are open now, and will stay while the map is looked at."""
        self.lay_out()
        return [tree.rect for window, tree in self._trees.items() if not window.modal]

    def is_pointing_at(self, window: Window) -> bool:
        return self._window_at(self.pointer) is window

    def is_hovered(self, name: str) -> bool:
        widget = self._widget_at(self.pointer)
        return widget is not None and widget.name == name

    def covers(self, point: tuple[int, int]) -> bool:
        return bool(self.modal or self._window_at(point))

    def handle(self, event: pygame.Event) -> bool:
        """Take an event, and say whether the windows used it."""
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            listeners = [self.modal] if self.modal else self.windows[::-1]
            return any(window.on_key(event) for window in listeners)
        if event.type == pygame.MOUSEMOTION and self._dragging in self._trees:
            self._dragging.dragged_to = self._trees[self._dragging].rect.move(event.rel).topleft
            self.lay_out()
            return True
        if event.type == pygame.MOUSEMOTION and self._sliding:
            self._sliding(event.pos)
            return True
        if event.type == pygame.MOUSEBUTTONUP:
            self._dragging = self._sliding = None
        if event.type == pygame.MOUSEWHEEL and (window := self._window_at(self.pointer)):
            window.scroll -= event.y
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.lay_out()
            used = self.covers(event.pos)
            if event.button == pygame.BUTTON_LEFT:
                self._press(event.pos)
            return used
        return event.type == pygame.MOUSEWHEEL and self.covers(self.pointer)

    def draw(self, screen: pygame.Surface) -> None:
        """Draw the windows as they were last laid out, and the signs put up since."""
        hovered, theme, modal = self._widget_at(self.pointer), self.theme, self.modal
        under = self._window_at(self.pointer)
        for window, tree in self._trees.items():
            if window is modal:
                screen.fill((150, 150, 160), special_flags=pygame.BLEND_MULT)
            if snapshot := self._resting.get(window):
                snapshot.draw(screen)
                continue
            theme.plate(screen, plate := tree.rect.inflate(2, 2), colours.PANEL, colours.EDGE)
            tree.draw(screen, theme.shrunk(window.shrunk_to), hovered)
            if window in self._resting and screen.get_rect().contains(plate):
                self._resting[window] = Snapshot(screen, plate, theme)
        self.board.draw(screen)
        if under and hovered and (hint := hovered.hint(theme.shrunk(under.shrunk_to))):
            text = theme.setting(hint, TEXT, SMALL, _TOOLTIP_WIDTH, _TOOLTIP_LINES).picture
            box = text.get_rect(topleft=hovered.rect.bottomleft).move(0, theme.px(14))
            inside = screen.get_rect().inflate(-theme.px(20), -theme.px(20))
            if box.bottom > inside.bottom:
                box.bottom = hovered.rect.top - theme.px(14)
            theme.sign(screen, text, colours.EDGE, box.clamp(inside).center)

    def _press(self, point: tuple[int, int]) -> None:
        window, widget = self._window_at(point), self._widget_at(point)
        if window and not window.bar:
            self._windows.append(self._windows.pop(self._windows.index(window)))
        if widget and (slide := widget.grab(point)):
            self._sliding = slide
            slide(point)
        elif widget and widget.action:
            widget.action()
        elif window and not window.bar:
            self._dragging = window

    def _window_at(self, point: tuple[int, int]) -> Window | None:
        modal = self.modal
        for window, tree in reversed(self._trees.items()):
            if tree.rect.collidepoint(point) and modal in (None, window):
                return window
        return None

    def _widget_at(self, point: tuple[int, int]) -> Widget | None:
        window = self._window_at(point)
        under = (
            [w for w in self._trees[window].walk() if w.rect.collidepoint(point)] if window else []
        )
        return under[-1] if under else None

    def lay_out(self, by_turns: bool = False, is_hurried: bool = False) -> None:
        """Have the windows describe themselves afresh.

        By turns, most rest. One that the pointer is moving over does not.
        """
        windows, has_moved = self.windows, self.pointer != self._laid_out_for
        awake = [self._window_at(at) for at in (self.pointer, self._laid_out_for) if has_moved]
        if by_turns := by_turns and not self._sliding:
            awake.append(self._turns.whose(windows, is_hurried, has_moved))
        self._laid_out_for = self.pointer
        # The old trees stand until the end, because a window may ask what is hovered.
        trees: dict[Window, Widget] = {}
        resting: dict[Window, Snapshot | None] = {}
        for window in windows:
            if by_turns and window in self._resting and window not in awake:
                trees[window], resting[window] = self._trees[window], self._resting[window]
                continue
            trees[window] = self._placed(window, trees)
            # A canvas paints from the game itself, where what it shows may have gone.
            if not any(isinstance(widget, Canvas) for widget in trees[window].walk()):
                resting[window] = None
        self._trees, self._resting = trees, resting
        self.board = Signboard(pygame.Rect((0, 0), self.size), self.theme, self.rects())

    def _placed(self, window: Window, behind: dict[Window, Widget]) -> Widget:
        theme, screen = self.theme, pygame.Rect((0, 0), self.size)
        free = self._between_the_bars({} if window.bar else self._trees | behind)
        tree, theme = fitted(window, theme, free.size), theme.shrunk(window.shrunk_to)
        rect = pygame.Rect((0, 0), tree.measure(theme))
        rect.left = free.left + round((free.width - rect.width) * window.home[0])
        rect.top = free.top + round((free.height - rect.height) * window.home[1])
        if window.nudge is None:
            others, side = list(behind.values()), theme.px(_CLEAR_ROUND_A_SUBJECT)
            spot = window.beside and pygame.Rect(0, 0, side, side).move_to(center=window.beside)
            room = rect if window.bar or window.modal else _room_for(rect, others, spot, free)
            window.nudge = room.left - rect.left, room.top - rect.top
        rect.topleft = window.dragged_to or rect.move(window.nudge).clamp(free).topleft
        tree.arrange(theme, rect.clamp(screen))
        return tree

    def _between_the_bars(self, trees: dict[Window, Widget]) -> pygame.Rect:
        margin, gap = self.theme.px(_MARGIN), self.theme.px(_CLEAR_OF_BARS)
        top, bottom = margin, self.size[1] - margin
        for window, tree in trees.items():
            if window.bar and window.home[1] == 0:
                top = max(top, tree.rect.bottom + gap)
            elif window.bar and window.home[1] == 1:
                bottom = min(bottom, tree.rect.top - gap)
        return pygame.Rect(margin, top, self.size[0] - 2 * margin, bottom - top)


def _room_for(
    rect: pygame.Rect, others: list[Widget], subject: pygame.Rect | None, free: pygame.Rect
) -> pygame.Rect:
    """Clear of its subject and the other windows or, on a full screen, at least of their titles."""
    whole, clear = [tree.rect for tree in others], [subject] if subject else []
    titles = [
        next((each.rect for each in tree.walk() if each.name == "title_bar"), tree.rect)
        for tree in others
    ]
    return (
        nearest_room(rect, whole + clear, free, _MARGIN)
        or nearest_room(rect, whole, free, _MARGIN)
        or nearest_room(rect, titles, free, 0)
        or rect
    )
