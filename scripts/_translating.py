"""Updating the catalogues, and finding what is wrong in one. The tests use the same checks."""

import re
import sys

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from gamenight.engine.life_choice.content.built_in import menu
from gamenight.engine.life_choice.content.encounters import LABEL_CELLS, TELLING_CELLS, TITLE_CELLS
from gamenight.engine.life_choice.rules.road import NAME_CELLS
from gamenight.engine.words.fields import CAPTION_CELLS, CATEGORY_CELLS, QUESTION_CELLS
from gamenight.engine.words.languages import CATALOGUES
from gamenight.engine.words.text import width
from gamenight.tui.life_choice.pieces import CARD_COLUMNS
from scripts._catalogue import template

_GAP = re.compile(r"{(\w+)(?::[1-9])?}")
_CARDS_GAP = re.compile(r"{(\w+)}")
_LONGEST_WORD = 18
_ROOM = {
    "picture/": CAPTION_CELLS,
    "question/": QUESTION_CELLS,
    "category/": CATEGORY_CELLS,
    "place/": NAME_CELLS,
    "(card|gentle)/.*/title$": TITLE_CELLS,
    "(card|gentle)/.*/label$": LABEL_CELLS,
    "(card|gentle|tale)/": TELLING_CELLS,
}
"""In cells, by the first of these that a card's context begins with."""


def read(code):
    with (CATALOGUES / f"{code}.po").open(encoding="utf-8-sig") as file:
        return read_po(file, code, abort_invalid=True)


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
    allowed = needed | _spare_gaps(wanted)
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
    yield from _too_long(gap.sub("", texts[0]), wanted)


def _too_long(text, wanted):
    context = wanted.context or ""
    room = next((cells for x, cells in _ROOM.items() if re.match(x, context)), None)
    if wanted.id in {dish.name for dish in menu().dishes.values()}:
        room = CARD_COLUMNS - 1
    if room and width(text) > room:
        yield f"it is longer than {room} cells"
    if context.startswith("picture/") and max(map(len, text.split())) > _LONGEST_WORD:
        yield f"a word of over {_LONGEST_WORD} letters would keep four pictures from one row"


def _spare_gaps(wanted):
    """Those that are filled although the English does without."""
    places = [wanted.context or "", *(path for path, _ in wanted.locations)]
    spare = {"count"} if wanted.pluralizable else set()
    spare |= {"who"} if places[0].endswith("/told") else set()
    return spare | ({"name"} if any("epilogue" in each for each in places) else set())


def _write(code, catalogue, english):
    catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:  # Other tools would refuse a form's number, and a spare gap.
        message.flags -= {"python-brace-format", "python-format"}
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100)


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
