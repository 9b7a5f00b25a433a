"""Everything that is kept on disk: games, settings, exports and solved tables."""
