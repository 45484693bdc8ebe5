"""What the game tells the player: notices, news, sums of money that float up, and sounds."""

from collections.abc import Callable
from dataclasses import dataclass

from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.ui.kit import theme
from ttdlike.world.events import News, VehicleTowed
from ttdlike.world.world import World

_FLOAT_MILLIS = 2_200
_NOTICE_MILLIS = 6_000
_NOTICES_SHOWN = 3


@dataclass
class Message:
    text: str
    colour: theme.Colour
    millis_left: int
    tile: Tile | None = None

    @property
    def rise(self) -> float:
        """How many pixels above its tile the message has drifted."""
        return 110 - 40 * self.millis_left / _FLOAT_MILLIS


class Messages:
    def __init__(self, world: World) -> None:
        self._world = world
        self.notices: list[Message] = []
        self.floating: list[Message] = []
        self.cues: list[str] = []  # the sounds that this frame calls for

    def notify(
        self, text: str, colour: theme.Colour = theme.PANEL, tile: Tile | None = None
    ) -> None:
        others = [notice for notice in self.notices if notice.text != text]
        self.notices = [*others, Message(text, colour, _NOTICE_MILLIS, tile)][-_NOTICES_SHOWN:]

    def float_money(self, amount: int, tile: Tile) -> None:
        text, colour = "+" * (amount > 0) + money_text(amount), (theme.BAD, theme.GOOD)[amount > 0]
        self.floating.append(Message(text, colour, _FLOAT_MILLIS, tile))

    def age(self, millis: int) -> None:
        for messages in (self.floating, self.notices):
            for message in messages:
                message.millis_left -= millis
            messages[:] = [message for message in messages if message.millis_left > 0]

    def take_events(self, company: int, is_in_view: Callable[[Tile], bool]) -> None:
        """Turn what the simulation has reported into messages for one company's player."""
        world = self._world
        while world.events:
            event = world.events.popleft()
            if isinstance(event, VehicleTowed):
                event = event.as_news(world.lines)
            if isinstance(event, News) and event.company in (0, company):
                self.notify(event.text, theme.ALARM if event.urgent else theme.PANEL, event.tile)
            elif not isinstance(event, News) and event.company == company:
                self.float_money(event.amount, event.tile)
                self.cues += ["cash"] * is_in_view(event.tile)
