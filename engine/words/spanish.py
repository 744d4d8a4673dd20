"""Spanish says "e" for "y" before an i sound, and "u" for "o" before an o sound."""

import re

_CHANGES = (
    (" y ", " e ", re.compile(r"(?i)\W*h?[ií](?![aeoáéó])")),
    (" o ", " u ", re.compile(r"(?i)\W*(h?[oó]|8|11\b)")),
)


def before(following: str, text: str) -> str:
    """`text`, with any conjunction at its end made to suit the word that follows."""
    for usual, other, sound in _CHANGES:
        if text.endswith(usual) and sound.match(following):
            return text.removesuffix(usual) + other
    return text
