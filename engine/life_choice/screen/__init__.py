"""What one screen shows of a match, and what can be pressed on it."""
