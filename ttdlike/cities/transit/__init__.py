"""Turns real routes into lines that run."""
