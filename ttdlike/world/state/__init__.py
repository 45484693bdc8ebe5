"""The columns that make up a world, by subject. A save holds exactly these."""
