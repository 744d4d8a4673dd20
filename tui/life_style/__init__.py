"""Life Style on screen."""
