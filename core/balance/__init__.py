"""A designer's report on any game, from games between bots."""
