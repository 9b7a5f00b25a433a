"""What is allowed in the Rail Game, what it costs, and what it does."""
