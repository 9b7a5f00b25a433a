"""Everything in lines that is not a game."""
