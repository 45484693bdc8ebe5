"""Makes a world from a seed."""
