"""Pixel art, and the panels that show it."""
