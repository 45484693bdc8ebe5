"""Questions about one line: its figures, its problems, and routes that it might take."""
