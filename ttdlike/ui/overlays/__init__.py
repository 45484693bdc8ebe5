"""What the interface draws over the map: ghosts, marks, signs and map views."""
