"""The pages before and between tables."""
