"""A placement in plain lines. A picture keeps its letter and its number until it is locked in."""

import re
from collections.abc import Hashable, Sequence

from gamenight.engine.game.controls import Control, Play
from gamenight.engine.life_style.rules.cards import Picture
from gamenight.engine.life_style.rules.model import LETTERS, Place
from gamenight.engine.life_style.screen.draft import Draft, Favour, GoBackTo
from gamenight.engine.life_style.story.narration import caption_of, in_order, marked
from gamenight.engine.words.message import Words, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

_NUMBERS = "1234"
_MEANT_AS_AN_ORDER = re.compile(r"[A-D\d ]+|\w( \w)+")


def after_typing(draft: Draft, line: str) -> Draft | None:
    """None if the line is no order. A number by itself is one of the listed choices."""
    line = " ".join(line.upper().replace(",", " ").split())
    if not _MEANT_AS_AN_ORDER.fullmatch(line) or (len(line) == 1 and line.isdigit()):
        return None
    letters = line.replace(" ", "").translate(str.maketrans(_NUMBERS, LETTERS))
    if stray := next((each for each in letters if each not in LETTERS), None):
        why = say("{typed} is no picture. They are A to D, or 1 to 4.", typed=quoted(stray))
        raise Refusal(why)
    if len(letters) == 1 and draft.ranked and draft.advanced:
        return draft.after(Favour(letters))
    is_whole = len(letters) >= len(LETTERS) - 1 and set(letters) & set(draft.order)
    order = letters if draft.ranked or is_whole else draft.order + letters
    if twice := next((each for each in order if order.count(each) > 1), None):
        raise Refusal(say("Picture {letter} can have only one place.", letter=twice))
    return _ranking(draft, order)


def _ranking(draft: Draft, order: str) -> Draft:
    """The last picture follows by itself."""
    left = [each for each in LETTERS if each not in order]
    return Draft(draft.advanced, order + left[0] if len(left) == 1 else order)


def question(draft: Draft, pictures: Sequence[Picture], opening: Words) -> Words:
    if not draft.order:
        return sentences(opening, say("Type the order on one line, such as B D A C."))
    order = in_order(draft.order, pictures)
    if not draft.ranked:
        return say("So far: {choices}. Next?", choices=order)
    if draft.favourite:
        favourite = caption_of(draft.favourite, pictures)
        return say("Your own favourite: {picture}. Now the joker.", picture=favourite)
    then = say("Now pick your own favourite.") if draft.advanced else None
    return sentences(say("Your order: {order}.", order=order), then)


def choices(draft: Draft, pictures: Sequence[Picture], step: Hashable) -> tuple[Control, ...]:
    def picture(letter: str, then: Draft) -> Control:
        label, number = marked(letter, caption_of(letter, pictures)), LETTERS.index(letter) + 1
        return Control(label, GoBackTo(then), step, (str(number),))

    def with_a_joker(place: int, letter: str) -> Control:
        label = say("Lock in, with the joker on {picture}", picture=caption_of(letter, pictures))
        return Control(label, Play(Place(draft.order, draft.favourite, place)), step)

    if not draft.ranked:
        left = (each for each in LETTERS if each not in draft.order)
        return tuple(picture(each, _ranking(draft, draft.order + each)) for each in left)
    again = starting_again(say("Start again"), draft, step)
    if not draft.placement:
        return *(picture(each, draft.after(Favour(each))) for each in LETTERS), again
    if not draft.advanced:
        return Control(say("Lock in"), Play(draft.placement), step), again
    jokers = (with_a_joker(*each) for each in enumerate(draft.order, 1))
    return *jokers, Control(say("Lock in, with no joker"), Play(draft.placement), step), again


def starting_again(label: Words, draft: Draft, step: Hashable) -> Control:
    return Control(label, GoBackTo(Draft(draft.advanced)), step)
