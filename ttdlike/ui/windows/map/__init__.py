"""Windows for looking at the map and building on it."""
