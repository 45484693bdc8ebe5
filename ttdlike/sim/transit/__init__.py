"""Running lines: calls at stops, fares, headways, depots and the fleet."""
