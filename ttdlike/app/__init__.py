"""The window and its main loop."""
