"""Getting better: the daily game, results, reviews, puzzles and records."""
