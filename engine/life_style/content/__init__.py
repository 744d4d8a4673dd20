"""Reading what comes in the box, and what people write for it."""
