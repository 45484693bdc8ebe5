"""Towns and computer rivals, which build by the player's rules, and the loop that runs them."""
