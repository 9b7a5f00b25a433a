"""Starting the processes of visitors, studies and the worker."""
