"""The SSH door: who gets in, and the terminal that they are given."""
