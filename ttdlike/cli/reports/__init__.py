"""The `show` lines of a script."""
