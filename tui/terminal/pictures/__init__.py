"""Turning art into terminal cells."""
