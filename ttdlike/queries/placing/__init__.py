"""The kernels behind `poses`: they follow vehicles' paths, and find the wires above them."""
