"""Which lane a vehicle takes along its route, and how it calls at a stop.

Where a road has two lanes, a vehicle chooses one as it enters that stretch. Slow vehicles, and
those with a stop on the stretch, keep right. The rest overtake them.
"""

from collections.abc import Collection

from ttdlike.content.models import Model
from ttdlike.geometry.edges import neighbour, opposite
from ttdlike.geometry.lanes import OFFSET_FROM_MAIN, Halt, Shape, Side
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.sim.roads.routing import router_for
from ttdlike.world.world import World

_BRISK_KMH = 70


class LaneChooser:
    def __init__(self, world: World, model: Model, kerbs: Collection[Lane]) -> None:
        self._world = world
        self._model = model
        self._on_rails = router_for(world, model).profile.on_rails
        self._stop_tiles = {lane.tile for lane in kerbs}

    def steer(self, lane: Lane, shape: Shape, calling: bool) -> Shape:
        """Add this vehicle's choice of lane, and its call at a stop, to a shape from its route."""
        network = self._world.cached(Network)
        beside_us = network.second_lane_out(lane, -1) if shape.is_straight else Side.MAIN
        if lane.side:
            shape = shape._replace(side_in=lane.side, side_out=network.second_lane_out(lane))
        elif shape.is_straight and not (calling or beside_us):
            shape = shape._replace(side_out=self._lane_to_take(lane))
        if not calling:
            return shape
        in_lane = self._on_rails or shape.is_loop or beside_us
        return shape._replace(halt=Halt.IN_LANE if in_lane else Halt.AT_KERB)

    def _lane_to_take(self, lane: Lane) -> Side:
        network, poles = self._world.cached(Network), self._model.poles
        side = network.second_lane_out(lane)
        out_of_reach = poles and abs(OFFSET_FROM_MAIN[side]) > poles.sideways_reach
        if not side or self._on_rails or out_of_reach or not network.second_lane_out(lane, 1):
            return Side.MAIN
        keeps_right, tiles_on = self._model.speed_kmh < _BRISK_KMH, 1
        while not keeps_right and network.second_lane_out(lane, tiles_on):
            keeps_right = neighbour(lane.tile, opposite(lane.entry), tiles_on) in self._stop_tiles
            tiles_on += 1
        return side if keeps_right == (side == Side.OUTER) else Side.MAIN
