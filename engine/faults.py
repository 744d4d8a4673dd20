"""Logging a bug without logging a secret."""

import logging
import traceback
from collections.abc import Callable

log = logging.getLogger("gamenight")


def report(where: str, error: BaseException) -> None:
    """Log an error's type and stack. Its message and its locals could hold a hidden hand."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", where, type(error).__name__, stack, extra={"error": error})


def tell(subscriber: Callable[[], None]) -> None:
    """A bug in one subscriber must not keep the news from the rest."""
    try:
        subscriber()
    except Exception as error:
        report("A subscriber", error)
