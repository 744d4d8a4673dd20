"""The pages at a table that all games share."""
