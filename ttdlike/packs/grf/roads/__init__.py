"""Road and tram types from GRF files: their properties, their pictures, and how they join ours."""
