"""Vehicles on the move: following, junctions, level crossings and gridlock."""
