"""Each game's board, widgets, CSS and lesson."""
