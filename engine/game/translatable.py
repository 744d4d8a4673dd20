"""What a game's `content/texts.py` gives `scripts/catalogues`, from its function `texts`."""

from typing import NamedTuple

from gamenight.engine.words.message import Words


class Translatable(NamedTuple):
    words: Words | str
    """A card's `Printed` text, or a message's template."""
    cells: int | None = None
    """The room for a translation, without its gaps."""
    longest_word: int | None = None
    spare_gaps: tuple[str, ...] = ()
    """Those that are filled although the English does without."""
