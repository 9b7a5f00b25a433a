"""The Rail Game board."""
