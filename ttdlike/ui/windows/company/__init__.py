"""Windows about the player's company."""
