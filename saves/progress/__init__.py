"""What is worked out from a player's games: records, ratings, reviews, puzzles and streaks."""
