"""Paints the land and the water."""
