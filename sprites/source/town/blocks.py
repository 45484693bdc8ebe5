"""A block: four walls, and the means to hang fittings on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from sprites.source.model import Model, join
from sprites.source.paints import Surface
from sprites.source.shapes import box
from sprites.source.town import Span
from sprites.source.town.materials import PLINTH, TRIM

STOREY = 3.0
BAY = 2.5


class Side(IntEnum):
    """In quarter turns from the street; left and right as seen from there."""

    FRONT = 0
    RIGHT = 1
    BACK = 2
    LEFT = 3


@dataclass(frozen=True)
class Block:
    x: Span
    y: Span
    storeys: float
    wall: Surface
    base: float = 0.0

    @property
    def top(self) -> float:
        return self.base + self.storeys * STOREY + 0.4

    @property
    def centre(self) -> Span:
        return sum(self.x) / 2, sum(self.y) / 2

    def width(self, side: Side) -> float:
        low, high = self.x if side % 2 else self.y
        return high - low

    def reach(self, side: Side) -> float:
        """From the centre to a wall."""
        return self.width(Side((side + 1) % 4)) / 2

    def walls(self) -> Model:
        walls = self.band((self.base, self.top), self.wall, proud=0)
        return walls if self.base else walls + self.band((0, 0.55), PLINTH, proud=0.02)

    def band(self, z: Span, surface: Surface = TRIM, proud: float = 0.12) -> Model:
        (x0, x1), (y0, y1) = self.x, self.y
        return box((x0 - proud, y0 - proud, z[0]), (x1 + proud, y1 + proud, z[1]), surface)

    def string_course(self, storey: int = 1, surface: Surface = TRIM) -> Model:
        z = self.base + storey * STOREY
        return self.band((z, z + 0.25), surface, proud=0.08)

    def quoins(self, surface: Surface = TRIM) -> Model:
        return join(
            box((x - 0.3, y - 0.3, self.base), (x + 0.3, y + 0.3, self.top - 0.05), surface)
            for x in (self.x[0] + 0.22, self.x[1] - 0.22)
            for y in (self.y[0] + 0.22, self.y[1] - 0.22)
        )

    def crowned(self, model: Model, side: Side = Side.FRONT) -> Model:
        """Stand a model on the middle of the top, with its +x towards `side`."""
        return model.turned(90 * side).moved(*self.centre, self.top)

    def hang(self, side: Side, fitting: Model, along: float = 0.0, z: float = 0.0) -> Model:
        """`along` is measured to the right from the middle of the wall."""
        on_wall = fitting.moved(self.reach(side), along, self.base + z)
        return on_wall.turned(90 * side).moved(*self.centre)

    def row(self, side: Side, fittings: Sequence[Model], storey: float = 0) -> Model:
        bay = self.width(side) / len(fittings)
        return join(
            self.hang(side, fitting, (n + 0.5 - len(fittings) / 2) * bay, storey * STOREY)
            for n, fitting in enumerate(fittings)
        )

    def windows(
        self, window: Model, sides: Iterable[Side] = Side, first: int = 0, bay: float = BAY
    ) -> Model:
        """A window in every bay, from the `first` storey up."""
        return join(
            self.row(side, [window] * max(1, int(self.width(side) / bay)), storey)
            for side in sides
            for storey in range(first, int(self.storeys))
        )

    def dressed(
        self, window: Model, street_level: Sequence[Model], upstairs: Sequence[Model] = ()
    ) -> Model:
        """Walls with windows all round, and rows of their own for the front."""
        upstairs = upstairs or [window] * len(street_level)
        return (
            self.walls()
            + self.windows(window, (Side.LEFT, Side.RIGHT), bay=3.2)
            + self.windows(window, (Side.BACK,), bay=2.8)
            + self.row(Side.FRONT, street_level)
            + join(self.row(Side.FRONT, upstairs, n) for n in range(1, int(self.storeys)))
        )
