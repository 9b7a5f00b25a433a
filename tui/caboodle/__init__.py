"""The Kit & Caboodle board and commands."""
