"""The commands that play many games between bots: sim, balance and check."""
