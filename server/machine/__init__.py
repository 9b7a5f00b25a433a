"""Dealings with the operating system: room for visitors, the folder's lock, and the life of processes."""
