"""Each game's board, panels, pictures and style sheet."""
