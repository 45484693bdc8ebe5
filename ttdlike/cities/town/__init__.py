"""The real town: its names, buildings and people."""
