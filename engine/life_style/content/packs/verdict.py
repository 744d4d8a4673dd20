"""What checking a pack says of it, in English."""

from gamenight.engine.life_style.content.packs.listing import Report
from gamenight.engine.life_style.rules.cards import ANY, BROUGHT, CATEGORIES, DEALT, Deck, Pack
from gamenight.engine.reading.files import counted
from gamenight.engine.words.text import printable


def headline(pack: Pack, report: Report) -> str:
    if pack.decks[0].category == BROUGHT:
        return f"The photo {pack.name} is fine for a group."
    if report.faults:
        return f"The pack {pack.name} plays, but not whole."
    if report.notes or report.unused:
        return f"The pack {pack.name} plays, but read the remarks below."
    return f"The pack {pack.name} is fine."


def contents(deck: Deck) -> str:
    questions = counted(len({each.text for each in deck.every_question}), "question")
    photos = counted(len(deck.every_picture), "photo")
    return f"  {deck.category.name}: {questions}, {photos} ({_standing(deck)})"


def remarks(report: Report) -> list[str]:
    return [*map(printable, report.notes), *(f"Not used: {printable(x)}" for x in report.unused)]


def faults(report: Report) -> list[str]:
    return [f"gamenight: {printable(fault)}" for fault in report.faults]


def _standing(deck: Deck) -> str:
    if deck.category == ANY:
        return "pictures come from the categories that a table plays"
    if deck.category == BROUGHT:
        return "dealt with the photos that a table brings"
    if deck.category not in CATEGORIES:
        return "a new category"
    whole = deck.questions and len(deck.pictures) >= DEALT
    return "a built-in category" if whole else "built-in cards make up the rest"
