"""Updating the catalogues, and finding what is wrong in one. The tests use the same checks."""

import io
import re
import sys
from copy import deepcopy

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po

from gamenight.engine.game.translatable import Translatable
from gamenight.engine.words.languages import CATALOGUES, read_catalogues
from gamenight.engine.words.text import width
from scripts._catalogue import GAMES, ROOT, listed, template

FOLDERS = {None: CATALOGUES} | {x: ROOT / "engine" / x / "content/catalogues" for x in GAMES}
"""By the game that they belong to."""
_GAP = re.compile(r"{(\w+)(?::[1-9])?}")
_CARDS_GAP = re.compile(r"{(\w+)}")


def read(code):
    return read_catalogues(code, FOLDERS.values(), strict=True)


def faults(catalogue, english):
    """A line for each, which begins with the English."""
    for wanted in list(english)[1:]:
        original = wanted.id[-1] if wanted.pluralizable else wanted.id
        for fault in _faults_of(catalogue.get(wanted.id, wanted.context), wanted, catalogue):
            yield f"{original[:60]!r}: {fault}"


def _faults_of(given, wanted, catalogue):
    texts = [] if not given else given.string if given.pluralizable else [given.string]
    if not (texts and all(texts)) or given.fuzzy:
        yield "it is not translated, or is marked fuzzy"
        return
    if len(texts) != (forms := catalogue.num_plurals if wanted.pluralizable else 1):
        yield f"it needs {forms} plural forms"
    is_a_card, is_a_plural = "/" in (wanted.context or ""), wanted.pluralizable
    gap = _CARDS_GAP if is_a_card else _GAP
    needed = set(gap.findall(wanted.id[-1] if is_a_plural else wanted.id))
    limits = listed().get((wanted.id, wanted.context)) or Translatable(wanted.id)
    allowed = {*needed, *limits.spare_gaps, *(["count"] if is_a_plural else [])}
    for number, text in enumerate(texts):
        means_one = is_a_plural and number == 0 and len(texts) > 1
        for form in [text] if is_a_card else text.split("|"):
            if (
                not needed - ({"count"} if means_one else set())
                <= set(gap.findall(form))
                <= allowed
            ):
                yield f"its gaps must be {sorted(needed)}"
            if re.search("[{}]", gap.sub("", form)):
                yield "a brace is out of place"
    text = gap.sub("", texts[0])
    if limits.cells and width(text) > limits.cells:
        yield f"it is longer than {limits.cells} cells"
    if limits.longest_word and max(map(len, text.split()), default=0) > limits.longest_word:
        yield f"it has a word of over {limits.longest_word} letters"


def _game_at(path):
    return next((game for game in GAMES if path.split("/")[1] == game), None)


def _game_of(message):
    """The game that alone uses it, if one does."""
    games = {_game_at(path) for path, _ in message.locations}
    return games.pop() if len(games) == 1 else None


def _write(code, catalogue, english):
    """Each text goes to the folder where it now belongs, with its translation."""
    catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
    messages = list(catalogue)[1:]
    for message in messages:  # Other tools would refuse a form's number, and a spare gap.
        message.flags -= {"python-brace-format", "python-format"}
    files = {}
    for game, folder in FOLDERS.items():
        path = folder / f"{code}.po"
        part = read_catalogues(code, [folder]) if path.exists() else _empty(catalogue)
        before = {(each.id, each.context) for each in (*part, *part.obsolete.values())}
        part.obsolete = {k: x for k, x in catalogue.obsolete.items() if (x.id, x.context) in before}
        for message in list(part)[1:]:
            part.delete(message.id, message.context)
        for message in (deepcopy(each) for each in messages if _game_of(each) == game):
            own = (x for x in message.locations if _game_at(x[0]) == game)
            message.locations = [x for x in own if not x[0].endswith("/texts.py")]
            part[message.id] = message
        write_po(text := io.BytesIO(), part, width=100)
        files[path] = text.getvalue()
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text)


def _empty(catalogue):
    own_name = catalogue.header_comment.partition("\n")[0]
    return Catalog(catalogue.locale, header_comment=own_name, fuzzy=False)


def _begin(code, own_name, english):
    try:
        locale = Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{code} is not a language's code, such as it or pt_BR.")
    if code == "en" or (CATALOGUES / f"{code}.po").exists():
        sys.exit(f"There is a catalogue for {code} already.")
    _write(code, Catalog(locale, header_comment=f"# {own_name}", fuzzy=False), english)


def main(arguments):
    english, found = template(), 0
    if len(arguments) == 2:
        _begin(*arguments, english)
    elif arguments:
        sys.exit("Give nothing, or a new language's code and its own name: it Italiano")
    for code in sorted(path.stem for path in CATALOGUES.glob("*.po")):
        _write(code, catalogue := read(code), english)
        lines = list(faults(catalogue, english))
        print(f"{code}.po: {len(lines)} to do", *lines[:20], sep="\n  ")
        found += len(lines)
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
