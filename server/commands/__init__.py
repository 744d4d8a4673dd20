"""One module for each command. Each is imported only when it runs, to start quickly."""
