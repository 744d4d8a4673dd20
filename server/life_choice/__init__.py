"""Life Choice on pages and on the command line."""
