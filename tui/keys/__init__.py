"""Bindings, remapping, and the guard against held keys."""
