"""The many ways in which people write one heading, or a yes."""

import unicodedata
from collections.abc import Mapping

YES = ("yes", "y", "true", "1", "x", "ja", "wahr", "sí", "si", "verdadero", "oui", "vrai", "tak",
       "prawda", "是", "✓", "✔", "✅")  # fmt: skip
NO = ("", "no", "n", "false", "0", "nein", "falsch", "falso", "non", "faux", "nie", "fałsz", "否")


def letters(text: str) -> str:
    """The same with or without capitals, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200].casefold())))


def by_letters(names: Mapping[str, str]) -> dict[str, str]:
    """From each standard name with its others, parted by commas, to a table for `letters`."""
    return {letters(x): key for key, others in names.items() for x in (key, *others.split(","))}
