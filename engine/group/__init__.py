"""A family, a team or a class, which outlasts its tables."""
