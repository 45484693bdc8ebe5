"""The parts of the windows for a line, and for one that is being drawn."""
