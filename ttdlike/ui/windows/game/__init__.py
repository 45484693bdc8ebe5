"""Windows about the game itself: the menu, saves, packs, settings and the editor."""
