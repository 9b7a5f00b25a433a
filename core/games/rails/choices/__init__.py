"""What a player of the Rail Game can choose: rows of options, which a board draws and a voice reads out."""
