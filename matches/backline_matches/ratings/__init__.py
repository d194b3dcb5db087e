"""Each person's rating in each game."""
