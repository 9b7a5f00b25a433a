"""Outside bots: programs that play by reading and printing lines of JSON."""
