"""The real land: its water, heights, railways and greenery."""
