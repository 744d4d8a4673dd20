"""Drawing questions and pictures.

Each draw picks at random among the cards that are left. That deals exactly as a shuffled pile
does, and there is no order of cards that could leak.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.art.art import Photo
from gamenight.engine.life_style.rules.box import Box
from gamenight.engine.life_style.rules.cards import (
    ANY,
    BROUGHT,
    DEALT,
    Deck,
    PictureCard,
    Question,
    QuestionCard,
    deck,
    wording_of,
)
from gamenight.engine.life_style.rules.model import Dealt, Event, Pile, Reshuffled, State

Decks = Mapping[str, Deck]


class _Half(NamedTuple):
    """The usual cards or people's own, to draw a question from."""

    decks: Decks
    cards: list[QuestionCard]
    when: Callable[[Question], int]
    """A question's place among those that were asked, or -1."""

    @property
    def stalest(self) -> float:
        return min((self.when(x) for card in self.cards for x in card.questions), default=inf)


def question_cards(decks: Decks) -> list[QuestionCard]:
    return [card for deck in decks.values() for card in deck.questions]


def pile_sizes(cards: int) -> tuple[int, int]:
    """A lone card serves as both piles."""
    return (cards + 1) // 2, max(1, cards // 2)


def deal(state: State, box: Box, pile: Pile, rng: Random) -> list[Event]:
    options = box.without_what_is_missing(state.options)
    decks, (usual, own) = box.decks(options), box.usual_and_own(options)
    if box.had:
        half = _for_a_group(state, box, box.had(), usual, own, rng)
    else:
        half = _for_a_table(state, box, usual, own, rng)
    card, question = _draw_question(state, half, pile, rng)
    if question.category == ANY:
        played = [d.category for d in half.decks.values() if d.category not in (ANY, BROUGHT)]
        question = replace(question, category=rng.choice(played))
    key = question.category.key
    chosen = box.deck_chosen_for(question, options.audience)
    pictures, renewed = _draw_pictures(chosen or half.decks[key], state.seen, rng)
    if chosen:
        renewed = False  # That would start the table's own photos again.
    elif renewed and _lasting(own, state, box):  # The category may have others that are unseen.
        pictures, renewed = _draw_pictures(decks[key], state.seen, rng)
    events: list[Event] = [Dealt(pile, card.id, question, pictures, renewed)]
    if state.piles[pile - 1] <= 1:
        events.append(Reshuffled(pile_sizes(len(question_cards(decks)))))
    return events


def questions_had(state: State) -> list[str]:
    return _each_once(map(wording_of, state.heard))


def _for_a_table(state: State, box: Box, usual: Decks, own: Decks, rng: Random) -> _Half:
    """However few they are, people's own cards come up in half of the rounds while they last."""
    decks, own = usual, _lasting(own, state, box)
    if own and _has_more(own, state):
        decks = rng.choice((usual, own))
    cards = [*question_cards(decks), *box.in_reserve(decks, state.heard, state.options.audience)]
    heard = {question: when for when, question in enumerate(state.heard)}
    return _Half(decks, cards, lambda question: heard.get(question.id, -1))


def _for_a_group(
    state: State, box: Box, had: Sequence[str], usual: Decks, own: Decks, rng: Random
) -> _Half:
    """Either half, of those that hold a question as stale as any."""
    order = {wording: when for when, wording in enumerate(_brought_up_to_date(had, state))}

    def when(question: Question) -> int:
        return order.get(wording_of(question.id), -1)

    def half(decks: Decks) -> _Half:
        cards = question_cards(decks)
        heard = [each.id for card in cards for each in card.questions if when(each) >= 0]
        return _Half(decks, [*cards, *box.in_reserve(decks, heard, state.options.audience)], when)

    # Photos that were brought, and have all been seen, come again only to avoid a repeat.
    *halves, last_resort = map(half, (usual, _lasting(own, state, box), own))
    stalest = min(each.stalest for each in (*halves, last_resort))
    return rng.choice([each for each in halves if each.stalest == stalest] or [last_resort])


def _brought_up_to_date(had: Sequence[str], state: State) -> list[str]:
    """A group's list may lack this table's latest, or still have them where they were before."""
    listed, here = set(had), questions_had(state)
    in_this_game = here[-state.drawn :] if state.drawn else []
    return _each_once([*had, *(each for each in here if each not in listed), *in_this_game])


def _each_once(wordings: Iterable[str]) -> list[str]:
    """Where it comes last."""
    return list(dict.fromkeys([*wordings][::-1]))[::-1]


def _lasting(own: Decks, state: State, box: Box) -> Decks:
    """Without what a table brought, once it has had all of that."""
    if box.has_more_that_was_brought(state.heard, state.seen):
        return own
    return {key: deck for key, deck in own.items() if key != BROUGHT.key}


def _has_more(decks: Decks, state: State) -> bool:
    """A question is worth asking again only of people's own photos."""
    questions = {each.id for card in question_cards(decks) for each in card.questions}
    photos = (isinstance(card.front.art, Photo) for d in decks.values() for card in d.pictures)
    return not questions.issubset(state.heard) or any(photos)


def _draw_question(
    state: State, half: _Half, pile: Pile, rng: Random
) -> tuple[QuestionCard, Question]:
    """The pile's side of an unused card, as long as that repeats no question before its time."""
    sides: dict[tuple[int, bool, bool], list[tuple[QuestionCard, Question]]] = defaultdict(list)
    for card in half.cards:
        for side, question in enumerate(card.questions, 1):
            staleness = (half.when(question), side != pile, card.id in state.asked)
            sides[staleness].append((card, question))
    return rng.choice(sides[min(sides)])


def _draw_pictures(
    stack: Deck, seen: frozenset[str], rng: Random
) -> tuple[tuple[PictureCard, ...], bool]:
    """Five cards, unseen fronts before unseen backs, and whether the stack had to start again."""
    fronts, backs, spent = [], [], []
    cards = _with_photos_paired_afresh(stack, seen, rng)
    for card in rng.sample(cards, len(cards)):
        if card.front.id not in seen:
            fronts.append(card)
        elif card.back and card.back.id not in seen:
            backs.append(card.turned())
        else:
            spent.append(card)
    # What a table brought comes before the pictures that are lent to make up five.
    unseen = sorted(fronts + backs, key=lambda x: not x.front.id.startswith(f"{BROUGHT.key}/"))
    return tuple((unseen + spent)[:DEALT]), len(unseen) < DEALT


def _with_photos_paired_afresh(stack: Deck, seen: frozenset[str], rng: Random) -> list[PictureCard]:
    """Or those that were added last would always be on the backs, where few are ever seen."""
    of_the_box = [card for card in stack.pictures if not isinstance(card.front.art, Photo)]
    of_photos = (card for card in stack.pictures if isinstance(card.front.art, Photo))
    photos = [side for card in of_photos for side in (card.front, card.back) if side]
    rng.shuffle(photos)
    photos.sort(key=lambda each: each.id in seen)
    return [*deck(stack.category, (), photos).pictures, *of_the_box]
