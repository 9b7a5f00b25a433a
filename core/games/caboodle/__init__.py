"""Kit & Caboodle: sort picture dice into sets."""
