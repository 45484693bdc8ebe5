"""Draws text in any writing system."""
