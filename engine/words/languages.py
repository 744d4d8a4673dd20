"""Which languages there are, and which of them someone has asked for.

Each is a gettext catalogue in `catalogues/`. The file's name is its code, and the comment on its
first line is its own name. The rest is read only when someone wants that language, together with
each game's catalogue of that name, from `content/catalogues/` beside the game's module.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from gamenight.engine.installed import game_entries
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.message import filled, one_or_another, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).with_name("catalogues")
AUTOMATIC = "auto"
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

_read_so_far = {"en": ENGLISH}


@cache
def own_names() -> dict[str, str]:
    """By code, with English first."""
    names = {"en": "English"}
    for path in sorted(CATALOGUES.glob("*.po")):
        with path.open(encoding="utf-8-sig") as file:
            names[path.stem] = file.readline().strip("# \n")
    return names


def language_of(code: str) -> Language:
    """`code` is one of `own_names`."""
    if code not in _read_so_far:
        _read_so_far.setdefault(code, _language(code))  # Another thread may have been quicker.
    return _read_so_far[code]


def read_every_language() -> None:
    """Each takes a moment, for which its first reader would otherwise hold every table up."""
    for code in own_names():
        language_of(code)


def _language(code: str) -> Language:
    catalogue = read_catalogues(code, [CATALOGUES])
    for entry in game_entries():
        with suppress(Exception, SystemExit):  # `game check` says what is wrong with it.
            _add(catalogue, _read(code, [catalogues_of(entry.module)]))
    return Language(code, catalogue)


def catalogues_of(module: str) -> Path:
    """Those of the game in that module."""
    return Path(getattr(find_spec(module), "origin", "")).parent / "content/catalogues"


def read_catalogues(code: str, folders: Iterable[Path], *, strict: bool = False) -> "Catalog":
    """As one, under the first one's heading. A game need not have every language."""
    whole, *others = _read(code, folders, strict=strict)
    _add(whole, others)
    return whole


def _read(code: str, folders: Iterable[Path], *, strict: bool = False) -> "list[Catalog]":
    from babel.messages.pofile import read_po

    parts = []
    for path in filter(Path.exists, (folder / f"{code}.po" for folder in folders)):
        with path.open(encoding="utf-8-sig") as file:
            parts.append(read_po(file, code, abort_invalid=strict))
    return parts


def _add(whole: "Catalog", parts: "Iterable[Catalog]") -> None:
    """A text that is there already keeps its translation, so a game rewords nothing but its own."""
    for part in parts:
        whole.obsolete |= part.obsolete
        for message in list(part)[1:]:
            whole[message.id] = message


def chosen(code: str) -> Language | None:
    """None for `auto`, and for a stored choice of a language that is no longer here."""
    return language_of(code) if code in own_names() else None


def check_choice(code: str) -> None:
    if code not in (choices := (AUTOMATIC, *own_names())):
        why = say("There is no language {code}. Choose {known}.", code=quoted(code))
        raise Refusal(filled(why, known=one_or_another(choices)))


def asked_for_by_shell(environment: Mapping[str, str]) -> Language | None:
    """As for any program: the list in LANGUAGE, and then the first of the rest that is set."""
    preferred, *others = (environment.get(name, "") for name in LOCALE_VARIABLES)
    locales = (*preferred.split(":"), next(filter(None, others), ""))
    return _first_known(re.split("[.@]", each)[0] for each in locales)


def asked_for_by_browser(accept_language: str) -> Language | None:
    ranges = re.findall(r"([a-z][\w-]*)\s*(?:;\s*q=([01](?:\.\d*)?))?", accept_language.lower())
    weighted = [(float(weight or 1), tag) for tag, weight in ranges]
    weighted.sort(key=lambda each: -each[0])
    return _first_known(tag for weight, tag in weighted if weight)


def _first_known(tags: Iterable[str]) -> Language | None:
    """`pt-BR` gets `pt_BR` if there is such a catalogue, and else `pt`."""
    codes = {code.lower(): code for code in own_names()}
    for tag in tags:
        exact = tag.lower().replace("-", "_")
        if code := codes.get(exact) or codes.get(exact.partition("_")[0]):
            return language_of(code)
    return None
