"""Loose Caboose's judges."""
