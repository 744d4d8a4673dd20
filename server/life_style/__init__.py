"""Life Style on pages and on the command line."""
