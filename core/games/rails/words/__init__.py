"""The Rail Game in words."""
