"""The Kit & Caboodle board."""
