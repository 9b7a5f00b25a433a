"""The files that people read and edit: settings and exports."""
