"""The way in for people's text. It is kept whole, but for what could harm whoever reads it."""

import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size

from gamenight.engine.words.fields import Field
from gamenight.engine.words.refusal import Refusal

STACKED_MARKS = 8
"""More characters of no width in a row than any word or flag needs."""

# Most format characters reorder or hide what follows. These are part of words and of emoji.
_ARABIC_SIGNS, _FLAG_TAGS = (*range(0x600, 0x606), 0x6DD), range(0xE0020, 0xE0080)
_SPELLING = frozenset(map(chr, (*_ARABIC_SIGNS, 0x180E, *range(0x200B, 0x200E), *_FLAG_TAGS)))
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_JOINER = "\u200d"


@lru_cache(maxsize=4096)
def cells_of(character: str, unicode_version: str = "auto") -> int:
    """As Rich counts it, but terminals give the spacing vowel signs of Indic scripts a cell."""
    if unicodedata.category(character) == "Mc":
        return 1
    return get_character_cell_size(character, unicode_version)


def width(text: str) -> int:
    """In terminal cells. An emoji takes two, however many it is joined from."""
    if text.isascii():
        return len(text)
    return sum(2 if _is_emoji(each) else sum(map(cells_of, each)) for each in graphemes(text))


def graphemes(text: str) -> list[str]:
    """What a reader would call its characters."""
    from wcwidth import iter_graphemes  # Its tables take a while, and ASCII does without.

    return list(iter_graphemes(text))


def printable(text: str) -> str:
    """Drop whatever could move the cursor, reorder the line or spill over it."""
    if text.isascii() and text.isprintable():
        return text
    kept: list[str] = []
    marks = 0
    for character in text:
        if character.isspace():
            character = " "
        elif unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in _SPELLING:
            continue
        marks = 0 if cells_of(character) else marks + 1
        if marks <= STACKED_MARKS:
            kept.append(character)
    return "".join(kept)


def drawable(text: str) -> str:
    """For a grid of cells, where Rich takes a joiner to hide the letter after it."""
    text = printable(text)
    if _JOINER not in text:
        return text
    return "".join(
        each if _is_emoji(each) else each.replace(_JOINER, "") for each in graphemes(text)
    )


def clean(text: str) -> str:
    """Printable text on one line, with single spaces."""
    return " ".join(printable(text).split())


def checked(text: str, field: Field) -> str:
    """Clean text that can be seen, and that fits its field."""
    text = clean(text)
    if not _visible(text).strip():
        raise Refusal(field.if_empty)
    if width(text) > field.cells:
        raise Refusal(field.if_too_wide)
    return text


def cut(text: str, cells: int) -> str:
    """As many whole characters as fit."""
    if text.isascii():
        return text[: max(0, cells)]
    kept = ""
    for each in graphemes(text):
        if (cells := cells - width(each)) < 0:
            break
        kept += each
    return kept


def quoted(text: str) -> str:
    """Someone's mistake, short and safe enough to repeat to them."""
    text = clean(text[:200])
    return f"“{cut(text, 39)}…”" if width(text) > 40 else f"“{text}”"


def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one for the other, whatever their case."""
    if one.isascii() and other.isascii():
        return one.casefold() == other.casefold()
    return not _shapes(one).isdisjoint(_shapes(other))


def _is_emoji(grapheme: str) -> bool:
    pictured = grapheme[0] >= "\U0001f000" and cells_of(grapheme[0]) == 2
    joined = _JOINER in grapheme and unicodedata.category(grapheme[0]) == "So"
    return pictured or joined or "\ufe0f" in grapheme


def _visible(text: str) -> str:
    """Without what shows nothing by itself. Accents go too, unless they are composed."""
    return "".join(c for c in text if cells_of(c) and c not in _BLANK_LETTERS)


@lru_cache(maxsize=1024)
def _shapes(text: str) -> frozenset[str]:
    def is_shown(character: str) -> bool:
        hidden = character in _SPELLING or character in _BLANK_LETTERS
        return not hidden and "VARIATION SELECTOR" not in unicodedata.name(character, "")

    text = " ".join(unicodedata.normalize("NFKD", "".join(filter(is_shown, text))).split())
    return frozenset("".join(map(_shape, each)).casefold() for each in (text, text.casefold()))


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    """One stand-in for all the characters that Unicode lists as confusable with this one."""
    from confusable_homoglyphs.confusables import confusables_data

    def twins(of: str) -> set[str]:
        return {of, *(each["c"].strip("\u200e") for each in confusables_data.get(of, ()))}

    family = {each for twin in twins(character) for each in twins(twin)}
    return min(family, key=lambda each: (not each.isascii(), len(each), each))
