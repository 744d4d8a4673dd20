"""The many ways in which people write one heading, or a yes."""

import unicodedata

YES = ("yes", "y", "true", "1", "x", "ja", "wahr", "sí", "si", "verdadero", "oui", "vrai", "tak",
       "prawda", "是", "✓", "✔", "✅")  # fmt: skip
NO = ("", "no", "n", "false", "0", "nein", "falsch", "falso", "non", "faux", "nie", "fałsz", "否")


def letters(text: str) -> str:
    """The same with or without capitals, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200].casefold())))
