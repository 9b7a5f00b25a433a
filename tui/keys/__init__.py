"""Bindings, remapping, keyboard layouts, the order of keys, and the guard against held keys."""
