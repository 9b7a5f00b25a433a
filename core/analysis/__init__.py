"""The chance to win, and what is made from it: reviews, hints and puzzles. Also whether dice were fair."""
