"""Windows about lines, and the stops, vehicles, depots and substations that they use."""
