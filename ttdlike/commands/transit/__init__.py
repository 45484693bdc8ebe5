"""Stops, depots, lines, their wire and its substations."""
