"""The Loose Caboose board."""
