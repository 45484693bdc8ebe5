"""What all drawing shares: the camera, sprites, depth, lines, colours and light."""
