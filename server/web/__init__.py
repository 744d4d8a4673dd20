"""What is made for browsers."""
