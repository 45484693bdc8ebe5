"""Building, converting and removing roads, bridges and tunnels."""
