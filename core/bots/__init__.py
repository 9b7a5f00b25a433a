"""Bot levels, hints, reviews and matches, for any game."""
