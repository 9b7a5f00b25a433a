"""Tabletop games in a terminal, at home or over SSH."""
