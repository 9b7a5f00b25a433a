"""The board of a game that draws none. It is made from the game's description."""
