"""Reads a GTFS timetable."""
