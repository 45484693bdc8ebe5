"""From the bytes of a GRF file to its records, actions, blocks and texts."""
