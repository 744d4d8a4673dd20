"""Saying no."""


class Refusal(Exception):
    """A request was turned down and nothing changed. The message is for the player."""
