"""Screens, and pieces of screens, that only a server has."""
