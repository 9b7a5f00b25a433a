"""Starting the processes of visitors and of the worker."""
