"""What the machine has room for, and whether another server is using it."""
