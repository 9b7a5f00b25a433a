"""The third face: pages for a phone, drawn from each game's description. Nothing here knows a game."""
