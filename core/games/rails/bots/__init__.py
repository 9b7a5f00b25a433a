"""The Rail Game's judges."""
