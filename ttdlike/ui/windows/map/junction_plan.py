"""A small plan of a junction, turned as the map is, with its queues and its lamps."""

import math

import pygame

from ttdlike.commands.regulation_upkeep import is_four_lane
from ttdlike.geometry.edges import STEPS, Tile, neighbour
from ttdlike.queries.junctions import Arm
from ttdlike.queries.signals import Aspect
from ttdlike.sim.roads.network import major_road
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.theme import Colour
from ttdlike.world.state.regulations import Access
from ttdlike.world.world import World

PLAN_SIZE = 156, 150

_OVERSAMPLE = 3
# Lengths are in lanes. An arm is drawn in its own terms: out from the middle, and to the side on
# which traffic comes in.
_ARM, _STOP_LINE, _ACROSS_THE_PLAN = 9.0, 2.4, 16.6
_VEHICLE, _VEHICLES_IN_A_LANE = 1.2, 5
_TARMAC, _KERB, _PAINT = (84, 90, 104), (150, 154, 162), (150, 66, 54)
_LAMPS = {Aspect.RED: (255, 72, 56), Aspect.AMBER: (255, 190, 40), Aspect.GREEN: (70, 236, 160)}
_UNLIT, _QUEUING = (52, 58, 70), (150, 204, 255)


class _Pen:
    """Draws on one arm."""

    def __init__(self, image: pygame.Surface, edge: int, left_hand: bool) -> None:
        self._image, self._lane = image, image.height / _ACROSS_THE_PLAN
        dx, dy = STEPS[edge]
        self._out = pygame.Vector2(dy - dx, dx + dy) * self._lane / math.sqrt(2)
        self._side = self._out.rotate(90 if left_hand else -90)

    def box(self, colour: Colour, out: tuple[float, float], side: tuple[float, float]) -> None:
        corners = [self._at(out[a], side[b]) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        pygame.draw.polygon(self._image, colour, corners)

    def triangle(self, colour: Colour, out: float, side: float) -> None:
        corners = (out, side - 0.24), (out, side + 0.24), (out + 0.6, side)
        pygame.draw.polygon(self._image, colour, [self._at(*corner) for corner in corners])

    def disc(self, colour: Colour, out: float, side: float, radius: float) -> None:
        pygame.draw.circle(self._image, colour, self._at(out, side), radius * self._lane)

    def _at(self, out: float, side: float) -> pygame.Vector2:
        return self._out * out + self._side * side + self._image.get_rect().center


def draw_junction(
    world: World, tile: Tile, arms: dict[int, Arm], screen: pygame.Surface, rect: pygame.Rect
) -> None:
    image = pygame.Surface((rect.height * _OVERSAMPLE,) * 2)
    image.fill(theme.EDGE)
    pens = {edge: _Pen(image, edge, world.setup.left_hand) for edge in arms}
    roads = {edge: world.tiles.get(neighbour(tile, edge)) for edge in arms}
    lanes = {edge: 1 + is_four_lane(world.road_types[roads[edge].road.type]) for edge in arms}
    for colour, rim in ((_KERB, 0.2), (_TARMAC, 0)):
        for edge, pen in pens.items():
            across = max(lanes.get(edge ^ 1, 0), lanes.get(edge ^ 3, 0))
            pen.box(colour, (-across - rim, _ARM), (-lanes[edge] - rim, lanes[edge] + rim))
    major = major_road(world, tile)
    for edge, pen in pens.items():
        _paint(pen, lanes[edge], roads[edge].regulation.access)
        if arms[edge].is_way_in:
            _control(pen, lanes[edge], arms[edge].aspect, gives_way=major != 1 + edge % 2)
            _queue(pen, lanes[edge], arms[edge])
    small = pygame.transform.smoothscale(image, (rect.height,) * 2)
    screen.blit(small, small.get_rect(center=rect.center))


def _paint(pen: _Pen, lanes: int, access: Access) -> None:
    if access:
        inner = lanes - 1 if access == Access.BUS_LANE else 0
        for side in (1, -1):
            pen.box(_PAINT, (_STOP_LINE, _ARM), (side * inner, side * lanes))
    pen.box(_KERB, (_STOP_LINE, _ARM), (-0.05, 0.05))


def _control(pen: _Pen, lanes: int, aspect: Aspect | None, gives_way: bool) -> None:
    if aspect is None:
        for tooth in range(2 * lanes * gives_way):
            pen.triangle(theme.TEXT, _STOP_LINE - 0.3, 0.25 + tooth / 2)
        return
    pen.box(_LAMPS[aspect], (_STOP_LINE - 0.15, _STOP_LINE + 0.2), (0, lanes))
    # The lamp's place in the head tells the aspect too, for those who confuse red and green.
    for each in Aspect:
        colour = _LAMPS[each] if each == aspect else _UNLIT
        pen.disc(colour, _STOP_LINE + 1.3 + 1.05 * each, lanes + 0.9, 0.5)


def _queue(pen: _Pen, lanes: int, arm: Arm) -> None:
    for number in range(min(arm.queue, lanes * _VEHICLES_IN_A_LANE)):
        row, lane = divmod(number, lanes)
        front = _STOP_LINE + 0.55 + row * _VEHICLE
        pen.box(_QUEUING, (front, front + 0.8 * _VEHICLE), (lane + 0.22, lane + 0.8))
