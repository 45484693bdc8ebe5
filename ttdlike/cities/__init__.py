"""Makes a world from a real place."""
