"""A server's players: their names, their ways in, and what the host does about them."""
