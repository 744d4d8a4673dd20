"""The translations that come with a file. Each is found by the text that it translates."""

import re
from collections import defaultdict
from collections.abc import Iterable

from gamenight.engine.words.fields import Field
from gamenight.engine.words.languages import own_names
from gamenight.engine.words.message import Translation, Translations
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean, quoted

_GAP = re.compile(r"{\w+}")


class WrittenTranslations:
    """Whatever it refuses is named by the place that it was added with."""

    def __init__(self) -> None:
        self._entries: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
        """By original and then by language: a translation, and its place."""
        self._used: set[str] = set()

    def add(self, language: str, original: str, text: str, place: str) -> None:
        self._entries[clean(original).casefold()][code_of(language, place)] = text, place

    def of(self, original: str, cells: int, may_add: Iterable[str] = ()) -> Translations:
        """They must fit the original's room, and have no gap but its own and those to add."""
        self._used.add(original.casefold())
        known, found = {*_GAP.findall(original), *may_add}, []
        for language, (text, place) in self._entries.get(original.casefold(), {}).items():
            text = checked(text, Field.in_a_file(f"{place}: a translation", cells))
            if unknown := [gap for gap in _GAP.findall(text) if gap not in known]:
                raise Refusal(f"{place}: nothing fills {unknown[0]} here.")
            found.append(Translation(language, original, text))
        return tuple(found)

    def unused(self) -> list[str]:
        """A line for each original that nobody asked about, which is most likely mistyped."""
        return [
            f"{place}: there is no text {quoted(original)} to translate."
            for original, languages in self._entries.items()
            for _, place in list(languages.values())[:1]
            if original not in self._used
        ]


def code_of(language: str, place: str) -> str:
    """It is written as its code or its own name."""

    def folded(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    for code, name in own_names().items():
        if folded(language) in (folded(code), folded(name)):
            return code
    known = ", ".join(own_names())
    raise Refusal(f"{place}: unknown language {quoted(language)}. Use {known}.")
