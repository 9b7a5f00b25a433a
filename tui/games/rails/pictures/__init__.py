"""How the Rail Game's map, cities and cards are drawn."""
