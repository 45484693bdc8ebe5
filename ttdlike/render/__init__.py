"""Draws a world."""
