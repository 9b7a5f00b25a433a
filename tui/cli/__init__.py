"""The `tabletui` command."""
