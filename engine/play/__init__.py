"""What one connection is shown, and what it may do now. Every front end is built on this."""
