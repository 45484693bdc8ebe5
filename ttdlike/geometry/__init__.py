"""Projection, slopes, lane paths, wires and poles: pure functions of numbers."""
