"""The `gamenight` command. It exits with 0, 1 for a refusal, 2 for bad usage, or 130 on Ctrl+C."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable
from gamenight.server.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Imports make much and free nothing, and frames are short-lived cells by the thousand.
    gc.set_threshold(20_000, 20, 5)
    arguments = parse(argv)
    module = arguments.module if "." in arguments.module else f"{__name__}.{arguments.module}"
    try:
        status: int = import_module(module).run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Refusal as refusal:
        return _fail(str(refusal))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except (KeyboardInterrupt, EOFError):
        return 130
    return status


def _fail(message: str) -> int:
    for line in message.split("\n"):
        print(f"gamenight: {printable(line)}", file=sys.stderr)
    return 1
