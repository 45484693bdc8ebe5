"""The road map as a graph of lanes, routes over it, and how vehicles handle on it."""
