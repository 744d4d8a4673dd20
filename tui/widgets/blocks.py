"""Shapes made of block glyphs: large letters, and bars."""

from collections.abc import Iterable

_LETTERS = {
    "G": ("▄▀▀▀ ", "█ ▀▀█", "▀▄▄▄▀"),
    "A": ("▄▀▀▀▄", "█▄▄▄█", "█   █"),
    "M": ("█▄ ▄█", "█ ▀ █", "█   █"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "N": ("█▄  █", "█ ▀▄█", "█   █"),
    "I": ("█", "█", "█"),
    "H": ("█  █", "█▀▀█", "█  █"),
    "T": ("▀▀█▀▀", "  █  ", "  █  "),
    "1": ("▄█ ", " █ ", "▄█▄"),
    "2": ("▀▀▀▄", " ▄▀ ", "█▄▄▄"),
}


def bars(eighths: Iterable[int], row: int) -> str:
    """One row of a bar chart, counted from the bottom. Heights are in eighths of a row."""
    return "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, each - 8 * row))] for each in eighths)


def lettering(word: str) -> list[str]:
    """Three rows tall, for the few words that deserve it."""
    return [" ".join(_LETTERS[letter][row] for letter in word) for row in range(3)]
