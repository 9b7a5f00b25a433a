"""What the play screen is given beside its board."""
