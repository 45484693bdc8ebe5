"""Saves and loads a world."""
