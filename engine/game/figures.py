"""What is written on each player's figure."""

import unicodedata
from functools import lru_cache

from gamenight.engine.words.text import look_alike, width

_MOST_WITH_ONE_LETTER = 10


@lru_cache(maxsize=256)
def letters_for(names: tuple[str, ...], markers: str) -> tuple[str, ...]:
    """No two look alike. It is one narrow letter, or two where one would say too little.

    That is at a large table, and for a name that begins like one of the game's markers.
    """
    given: list[str] = []
    for name in names:
        upper = unicodedata.normalize("NFC", name.upper())
        letters = [each for each in upper if each.isalnum() and width(each) == 1]
        is_like_a_marker = any(look_alike(x, marker) for x in letters[:1] for marker in markers)
        if len(names) > _MOST_WITH_ONE_LETTER or is_like_a_marker:
            wishes = _pairs(letters)
        else:
            wishes = [*letters, *"1234567890"]
        free = (x for x in wishes if not any(look_alike(x, other) for other in (*markers, *given)))
        given.append(next(free, "?"))
    return tuple(given)


def _pairs(letters: list[str]) -> list[str]:
    """A number in a name tells it from a namesake best."""
    seconds = (*sorted(letters[1:], key=str.isalpha), *"23456789") if letters else ()
    return [*(letters[0] + each.lower()[0] for each in seconds), *map(str, range(10, 100))]
