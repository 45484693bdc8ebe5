"""A small widget kit that knows nothing of the game."""
