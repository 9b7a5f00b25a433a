"""The Deck Learning Rail Game: build cities, deliver cubes, and learn by doing."""
