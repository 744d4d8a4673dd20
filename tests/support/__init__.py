"""What the tests play with."""
