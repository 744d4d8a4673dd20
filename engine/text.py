"""The door through which people's text enters. What comes out is safe on any terminal."""

import unicodedata

from rich.cells import cell_len

from gamenight.engine.game import Refusal

NAME_CELLS = 12
REMARK_CELLS = 160
_STACKED_MARKS = 2

# Controls, direction overrides, joiners, surrogates and private or unassigned code points.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Cn"})


def _changes_width(character: str) -> bool:
    """Terminals disagree on how wide these make the emoji before them."""
    return "\ufe00" <= character <= "\ufe0f" or "\U0001f3fb" <= character <= "\U0001f3ff"


def printable(text: str) -> str:
    """Drop whatever could move the cursor, reorder the line or spill over it."""
    if text.isascii() and text.isprintable():
        return text
    kept: list[str] = []
    marks = _STACKED_MARKS
    for character in unicodedata.normalize("NFC", text):
        if character.isspace():
            character = " "
        elif unicodedata.category(character) in _UNSAFE or _changes_width(character):
            continue
        marks = 0 if cell_len(character) else marks + 1
        if marks <= _STACKED_MARKS:
            kept.append(character)
    return "".join(kept)


def clean(text: str) -> str:
    """Printable text on one line, with single spaces."""
    return " ".join(printable(text).split())


def checked(text: str, what: str, cells: int) -> str:
    """Clean text that is neither empty nor wider than `cells`."""
    text = clean(text)
    if not text:
        raise Refusal(f"{what} cannot be empty.")
    if cell_len(text) > cells:
        raise Refusal(f"{what} can be at most {cells} characters wide.")
    return text


def quoted(text: str) -> str:
    """Someone's mistake, short and safe enough to repeat to them."""
    text = clean(text[:200])
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"
