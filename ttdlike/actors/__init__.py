"""Towns and rivals, who play by commands, and the passing of time that gives them turns."""
