"""The screens of one game: playing it, and looking back on it."""
