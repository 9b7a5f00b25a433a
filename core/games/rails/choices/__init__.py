"""What a player of the Rail Game can choose: the options, and the short lists that they are heard in."""
