"""A game in progress. Nothing here needs a screen, or imports Textual."""
