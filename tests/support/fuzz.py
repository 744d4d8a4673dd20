"""Seeded damage. Set GAMENIGHT_FUZZ to a number to shift every seed."""

import os

SHIFT = int(os.environ.get("GAMENIGHT_FUZZ", "0"))
NASTY = (
    "[red]x[/",
    "\x1b[31mx\x1b]0;t\x07",
    "\u202eevil\u200f",
    "😀👩‍👧",
    "日本語の名前",
    "<b>&'\";--",
)
_TOKENS = (b"\0", b"\xff", b'"', b",", b"\n", b"[", b"{", b"]", b"-1", b"9" * 30, b"null", b"[]")


def mutations(data, rng, count):
    for _ in range(SHIFT):
        rng.random()
    for _ in range(count):
        at, length = rng.randrange(len(data)), rng.choice((0, 1, 1, 4, 30))
        other = rng.randrange(len(data))
        patches = (b"", rng.choice(_TOKENS), rng.randbytes(1), data[other : other + length])
        yield data[:at] + rng.choice(patches) + data[at + length :]


def misshapen(value, rng):
    """A JSON value with one part, at any depth, swapped for something else."""
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = misshapen(value[key], rng)
        return value
    if type(value) is int:
        return rng.choice((-1, 0, 1, 2, 5, 9, 99, 2**40, None))
    return rng.choice((None, -1, 7, "", *NASTY, [], {}, [[]], True))
