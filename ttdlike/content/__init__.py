"""Road types, vehicle models and buildings as plain data."""
