"""The server behind `tabletui serve`."""
