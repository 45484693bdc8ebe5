"""`pack preview`: everything in a pack on one page, drawn by the game's own renderer."""
