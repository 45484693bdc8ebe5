"""Reads OpenStreetMap files."""
