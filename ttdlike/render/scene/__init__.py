"""What stands still: chooses the sprites for each tile, and bakes them into chunks."""
