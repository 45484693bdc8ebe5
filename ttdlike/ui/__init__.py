"""Widgets, windows and tools: turns input into commands."""
