"""The panels of the Rail Game's board."""
