"""Starting a game in a real city."""
