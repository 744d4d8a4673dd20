"""Life Choice on screen."""
