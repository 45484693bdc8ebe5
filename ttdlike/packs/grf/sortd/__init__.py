"""SORTD road-type blocks: their properties, and the compiler that writes them."""
