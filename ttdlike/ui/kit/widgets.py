"""Widgets hold no state: a window keeps building them from the game, so none can go stale.

A widget's `name` is how tests find it.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache

import pygame

from ttdlike.render.lettering.typesetting import Setting
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import NORMAL, TEXT, Colour, Theme

Action = Callable[[], object]
Size = tuple[int, int]
Point = tuple[int, int]
Slide = Callable[[Point], object]  # hears where the pointer is while the button is held

_ICON = 32
# Text may come from a pack or a player, so by default none can push its window off the screen.
_WIDEST_TEXT = 480
_NARROWEST_TEXT = 90  # that a lack of room may cut text to


@dataclass
class Widget:
    """The base of all widgets. On its own it is empty space."""

    _: KW_ONLY
    name: str = ""
    tooltip: str = ""
    action: Action | None = None
    width: int = 0  # the least width
    grow: bool = False  # takes up what is spare in a row
    rect: pygame.Rect = field(default_factory=pygame.Rect, init=False)
    _size: Size | None = field(default=None, init=False)

    def measure(self, theme: Theme) -> Size:
        if self._size is None:
            width, height = self.content_size(theme)
            self._size = max(width, theme.px(self.width)), height
        return self._size

    def content_size(self, theme: Theme) -> Size:
        return 0, 0

    def slack(self, theme: Theme) -> int:
        """How many pixels of its width it could do without."""
        return 0

    def narrow(self, theme: Theme, pixels: int) -> None:
        """Do without so much of the slack."""

    def arrange(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect = rect

    def hint(self, theme: Theme) -> str:
        """What to show while the pointer rests here."""
        return self.tooltip

    def grab(self, point: Point) -> Slide | None:
        """What a drag from this point does, in a widget that takes one."""
        return None

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: "Widget | None") -> None:
        pass

    def walk(self) -> Iterator["Widget"]:
        yield self


@dataclass
class _Worded(Widget):
    """Has text, which is cut short where room is. Its tooltip then has the whole."""

    _: KW_ONLY
    _room: float = field(default=math.inf, init=False)
    _given: float = field(default=0, init=False)  # A row may give more room than was asked for.

    def words(self, theme: Theme) -> tuple[str, Setting]:
        raise NotImplementedError

    def slack(self, theme: Theme) -> int:
        spare = self.words(theme)[1].picture.width - theme.px(_NARROWEST_TEXT)
        return max(0, min(spare, self.measure(theme)[0] - theme.px(self.width)))

    def narrow(self, theme: Theme, pixels: int) -> None:
        self._room, self._size = (self.words(theme)[1].picture.width - pixels) / theme.scale, None

    def arrange(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect = rect
        if (setting := self.words(theme)[1]).is_cut:
            margins = self.content_size(theme)[0] - setting.picture.width
            self._given = (rect.width - margins) / theme.scale

    def hint(self, theme: Theme) -> str:
        text, setting = self.words(theme)
        is_missing = setting.is_cut and text not in self.tooltip
        return f"{text}\n{self.tooltip}".strip() if is_missing else self.tooltip


@dataclass
class Label(_Worded):
    text: str
    colour: Colour = TEXT
    size: int = NORMAL
    wrap: int = 0
    centred: bool = False
    max_width: int = 0  # Keeps the text on one line. Otherwise it may take two, or any if wrapped.

    def content_size(self, theme: Theme) -> Size:
        return self._image(theme).size

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        image = self._image(theme)
        box = image.get_rect(center=self.rect.center)
        screen.blit(image, box if self.centred else box.move_to(left=self.rect.left))

    def _image(self, theme: Theme) -> pygame.Surface:
        return self.words(theme)[1].picture

    def words(self, theme: Theme) -> tuple[str, Setting]:
        width = max(min(self.wrap or self.max_width or _WIDEST_TEXT, self._room), self._given)
        most_lines = 0 if self.wrap else 1 if self.max_width else 2
        return self.text, theme.setting(self.text, self.colour, self.size, width, most_lines)


@dataclass
class Button(_Worded):
    """A button, which is greyed out if it has no action."""

    text: str = ""
    icon: pygame.Surface | None = None
    active: bool = False
    colour: Colour = colours.BUTTON
    left: bool = False
    compact: bool = False
    max_width: int = _WIDEST_TEXT  # of its text

    def content_size(self, theme: Theme) -> Size:
        if self.icon and not self.text:
            return theme.px(_ICON + (4 if self.compact else 8)), theme.px(_ICON + 8)
        text = self.words(theme)[1].picture
        width = text.width + theme.px(12 if self.compact else 22)
        if self.icon:
            return width + theme.px(_ICON), theme.px(_ICON + 8)
        return width, theme.px(22 if self.compact else 30)

    def fill(self, hovered: Widget | None) -> Colour:
        fill = colours.ACTIVE if self.active else self.colour if self.action else colours.TITLE
        if hovered is self and self.action:
            red, green, blue = (min(255, part + 22) for part in fill)
            fill = red, green, blue
        return fill

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        theme.plate(screen, self.rect, self.fill(hovered))
        inner = self.rect.inflate(-theme.px(8), 0)
        if self.icon:
            icon = sized_icon(self.icon, theme.px(_ICON), bool(self.action))
            icon_rect = icon.get_rect(center=inner.center)
            screen.blit(icon, icon_rect.move_to(left=inner.left) if self.text else icon_rect)
            inner.left += icon.width
        if not self.text:
            return
        text = self.words(theme)[1].picture
        box = text.get_rect(center=inner.center)
        screen.blit(text, box.move_to(left=inner.left + theme.px(4)) if self.left else box)

    def words(self, theme: Theme) -> tuple[str, Setting]:
        ink = colours.EDGE if self.active else TEXT if self.action else colours.QUIET
        width = max(min(self.max_width, self._room), self._given)
        return self.text, theme.setting(self.text, ink, NORMAL, width, 1)


@lru_cache(maxsize=256)
def sized_icon(icon: pygame.Surface, side: int, enabled: bool) -> pygame.Surface:
    sized = pygame.transform.smoothscale(icon, (side, side))
    sized.set_alpha(255 if enabled else 80)
    return sized


@dataclass
class TextBox(Widget):
    """Shows text that its window is collecting from the keyboard."""

    text: str
    selected: bool = False

    def content_size(self, theme: Theme) -> Size:
        return theme.px(60), theme.px(30)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        theme.plate(screen, self.rect, colours.EDGE, colours.ACTIVE)
        inner, text = self.rect.inflate(-theme.px(16), 0), theme.text(self.text)
        shown = text.get_rect().move(max(0, text.width - inner.width), 0).clip(text.get_rect())
        box = shown.move_to(midleft=inner.midleft)
        if self.selected:
            screen.fill(colours.HOVER, box.inflate(2, 4))
        screen.blit(text, box, shown)
        screen.fill(TEXT, (box.right + 1, box.top - 1, theme.px(1), box.height + 2))


@dataclass
class Canvas(Widget):
    size: Size
    paint: Callable[[pygame.Surface, pygame.Rect], None]

    def content_size(self, theme: Theme) -> Size:
        return theme.px(self.size[0]), theme.px(self.size[1])

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        self.paint(screen, self.rect)


@dataclass
class Column(Widget):
    children: list[Widget]
    gap: int = 6
    padding: int = 0
    fill: Colour | None = None

    _AXIS = 1

    def content_size(self, theme: Theme) -> Size:
        sizes = [child.measure(theme) for child in self.children]
        along = sum(size[self._AXIS] for size in sizes) + theme.px(self.gap) * (len(sizes) - 1)
        across = max((size[1 - self._AXIS] for size in sizes), default=0)
        width, height = (across, along) if self._AXIS else (along, across)
        return width + 2 * theme.px(self.padding), height + 2 * theme.px(self.padding)

    def slack(self, theme: Theme) -> int:
        widths = [child.measure(theme)[0] - child.slack(theme) for child in self.children]
        least = max(widths, default=0) + 2 * theme.px(self.padding)
        return self.measure(theme)[0] - max(least, theme.px(self.width))

    def narrow(self, theme: Theme, pixels: int) -> None:
        room, self._size = self.measure(theme)[0] - pixels - 2 * theme.px(self.padding), None
        for child in self.children:
            if (excess := child.measure(theme)[0] - room) > 0:
                child.narrow(theme, excess)

    def arrange(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect, axis = rect, self._AXIS
        spare = rect.size[axis] - self.content_size(theme)[axis]
        growers = sum(child.grow for child in self.children)
        slot = rect.inflate(-2 * theme.px(self.padding), -2 * theme.px(self.padding))
        for child in self.children:
            slot[2 + axis] = child.measure(theme)[axis] + (spare // growers if child.grow else 0)
            child.arrange(theme, slot.copy())
            slot[axis] += slot.size[axis] + theme.px(self.gap)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        if self.fill:
            theme.plate(screen, self.rect, self.fill)
        for child in self.children:
            child.draw(screen, theme, hovered)

    def walk(self) -> Iterator[Widget]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class Row(Column):
    _AXIS = 0

    def slack(self, theme: Theme) -> int:
        slack = sum(child.slack(theme) for child in self.children)
        return min(slack, self.measure(theme)[0] - theme.px(self.width))

    def narrow(self, theme: Theme, pixels: int) -> None:
        """The longest texts give way first."""
        slacks, self._size = [child.slack(theme) for child in self.children], None

        def cuts(slack_left: int) -> list[int]:
            return [max(slack - slack_left, 0) for slack in slacks]

        left = bisect_right(range(1, max(slacks)), -pixels, key=lambda n: -sum(cuts(n)))
        for child, cut in zip(self.children, cuts(left), strict=True):
            if cut:
                child.narrow(theme, cut)


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "\N{HORIZONTAL ELLIPSIS}"
