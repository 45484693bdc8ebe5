"""The actions that make a GRF file a small program: parameters, jumps, patches and messages."""
