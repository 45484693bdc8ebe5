"""Fits the eight views of an OpenTTD vehicle to our streets: its size, its headings, its poles."""
