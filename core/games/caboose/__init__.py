"""Loose Caboose: lay track, roll, and derail when it suits you."""
