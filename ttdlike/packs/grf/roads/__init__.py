"""Road and tram types: their properties, their place among ours, and their pictures."""
