"""Shaping and clearing land, and painting districts on it."""
