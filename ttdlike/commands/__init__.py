"""Every change a player can make."""
