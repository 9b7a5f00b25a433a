"""The process that runs every shared table's bots and clock."""
