"""Sizes in metres, shared by the simulation, the pole solver and the art."""

TILE = 20.0
LEVEL = 4.0

# These are distances across the road, measured from its centre line.
LANE = 2.0
OUTER_LANE = 5.5
KERB = 4.2
WIDE_KERB = 7.4
STOP_LANE = 3.8
STOP_KERB = 5.3

LOOP_RADIUS = 6.0

WIRE_HEIGHT = 5.8
LOW_WIRE_HEIGHT = 3.9
WIRE_GAUGE = 0.7
