"""Road stops from GRF files: their properties, and the shelters and pictures made of them."""
