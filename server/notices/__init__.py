"""Tells players who are away of their turns, invitations and results, through Apprise."""
