"""A GRF file's pictures, and the groups that choose among them."""
