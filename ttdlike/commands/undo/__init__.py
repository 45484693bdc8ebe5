"""The parts of a step in the history: what it edited, and what taking it back refunds."""
