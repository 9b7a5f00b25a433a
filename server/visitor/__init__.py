"""The process that each SSH visitor is given."""
