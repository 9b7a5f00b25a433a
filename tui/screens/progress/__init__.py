"""The screens of a player's progress."""
