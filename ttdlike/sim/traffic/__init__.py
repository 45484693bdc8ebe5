"""Vehicles on the move: following, changing lanes, right of way, signals and gridlock."""
