"""What may happen, what comes of it and who may know. Nothing here reads a file."""
