"""The host's lists of keys, which apply to their players by every way in."""
