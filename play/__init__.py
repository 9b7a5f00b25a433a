"""All that a player can do, with no screen. Nothing here imports Textual or Rich."""
