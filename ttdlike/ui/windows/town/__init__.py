"""Windows about towns, their buildings and districts, and how their people travel."""
