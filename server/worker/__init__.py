"""The process that runs every shared table's bots and clock."""

PROCESS_NAME = "tabletui-worker"  # as `ps` and `top` show it
