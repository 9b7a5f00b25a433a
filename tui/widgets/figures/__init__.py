"""Panels of numbers: scores, ratings and plots."""
