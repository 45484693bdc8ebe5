"""The windows, by subject. Each keeps describing itself afresh from the game."""
