"""The app, the command line and the SSH server."""
