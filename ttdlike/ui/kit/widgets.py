"""Widgets hold no state: a window keeps building them from the game, so none can go stale.

A widget's `name` is how tests find it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache, partial

import pygame

from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import NORMAL, TEXT, Colour, Theme

Action = Callable[[], object]
Size = tuple[int, int]
Point = tuple[int, int]
Slide = Callable[[Point], object]  # hears where the pointer is while the button is held

_ICON = 32
# Text may come from a pack or a player, so by default none can push its window off the screen.
_WIDEST_TEXT = 480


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

    def arrange(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect = rect

    def grab(self, point: Point) -> Slide | None:
        """What a drag from this point does, in a widget that takes one."""
        return None

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: "Widget | None") -> None:
        pass

    def walk(self) -> Iterator["Widget"]:
        yield self


@dataclass
class Label(Widget):
    text: str
    colour: Colour = TEXT
    size: int = NORMAL
    wrap: int = 0
    centred: bool = False
    max_width: int = _WIDEST_TEXT  # Text that is wider, and not wrapped, ends in an ellipsis.

    def content_size(self, theme: Theme) -> Size:
        return self._image(theme).size

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        image = self._image(theme)
        box = image.get_rect(center=self.rect.center)
        screen.blit(image, box if self.centred else box.move_to(left=self.rect.left))

    def _image(self, theme: Theme) -> pygame.Surface:
        return theme.text(self.text, self.colour, self.size, self.wrap, self.max_width)


@dataclass
class Button(Widget):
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
        text = theme.text(self.text, max_width=self.max_width)
        width = text.width + theme.px(12 if self.compact else 22)
        if self.icon:
            return width + theme.px(_ICON), theme.px(_ICON + 8)
        return width, theme.px(22 if self.compact else 30)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        fill = colours.ACTIVE if self.active else self.colour if self.action else colours.TITLE
        if hovered is self and self.action:
            red, green, blue = (min(255, part + 22) for part in fill)
            fill = red, green, blue
        theme.plate(screen, self.rect, fill)
        inner = self.rect.inflate(-theme.px(8), 0)
        if self.icon:
            icon = _sized(self.icon, theme.px(_ICON), bool(self.action))
            icon_rect = icon.get_rect(center=inner.center)
            screen.blit(icon, icon_rect.move_to(left=inner.left) if self.text else icon_rect)
            inner.left += icon.width
        if not self.text:
            return
        ink = colours.EDGE if self.active else TEXT if self.action else colours.QUIET
        text = theme.text(self.text, ink, max_width=self.max_width)
        box = text.get_rect(center=inner.center)
        screen.blit(text, box.move_to(left=inner.left + theme.px(4)) if self.left else box)


@lru_cache(maxsize=256)
def _sized(icon: pygame.Surface, side: int, enabled: bool) -> pygame.Surface:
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


def labelled(caption: str, *widgets: Widget) -> Row:
    return Row([Label(caption, colours.QUIET, grow=True), *widgets])


def stepper(name: str, text: str, less: Action | None, more: Action | None, hint: str = "") -> Row:
    return Row(
        [
            Button("\N{MINUS SIGN}", name=f"{name}_less", action=less, width=32),
            Label(text, centred=True, width=84),
            Button("+", name=f"{name}_more", action=more, width=32, tooltip=hint),
        ]
    )


def switch(caption: str, name: str, on: bool, action: Action, hint: str = "") -> Row:
    button = Button(
        "On" if on else "Off", active=on, compact=True, name=name, action=action, width=48
    )
    button.tooltip = hint
    return labelled(caption, button)


def link(text: str, action: Action, name: str = "") -> Button:
    """A row of a list, which leads to the thing that it names."""
    return Button(text, left=True, compact=True, grow=True, action=action, name=name)


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "\N{HORIZONTAL ELLIPSIS}"


def chooser(
    name: str,
    value: int,
    choices: Sequence[int],
    show: Callable[[int], str],
    choose: Callable[[int], object],
) -> Row:
    """A stepper through some rising values."""
    lower, higher = [c for c in choices if c < value], [c for c in choices if c > value]
    less = partial(choose, lower[-1]) if lower else None
    return stepper(name, show(value), less, partial(choose, higher[0]) if higher else None)
