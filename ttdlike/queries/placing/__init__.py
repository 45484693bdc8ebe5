"""What `poses` rests on. Its kernels follow vehicles' paths, and find the wires above them."""
