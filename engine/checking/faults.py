"""Saying what is wrong with a game."""

from collections.abc import Iterator
from contextlib import contextmanager


class Fault(AssertionError):
    """Something is wrong with a game. If its own code raised, that is the cause."""


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Whatever is raised inside becomes a fault that begins with these words."""
    try:
        yield
    except Fault:
        raise
    except Exception as error:
        raise Fault(f"{what}. {type(error).__name__}: {error}") from error
