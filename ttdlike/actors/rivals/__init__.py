"""Computer rivals. They see what a player sees, and act only through the players' commands."""
