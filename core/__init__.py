"""The rules of every game. Pure: no terminal, clock, threads or storage."""
