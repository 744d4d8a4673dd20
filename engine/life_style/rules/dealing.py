"""Drawing questions and pictures.

Each draw picks at random among the cards that are left. That deals exactly as a shuffled pile
does, and there is no order of cards that could leak.
"""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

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
)
from gamenight.engine.life_style.rules.model import Dealt, Event, Pile, Reshuffled, State


def question_cards(decks: Mapping[str, Deck]) -> list[QuestionCard]:
    return [card for deck in decks.values() for card in deck.questions]


def pile_sizes(cards: int) -> tuple[int, int]:
    """A lone card serves as both piles."""
    return (cards + 1) // 2, max(1, cards // 2)


def deal(state: State, box: Box, pile: Pile, rng: Random) -> list[Event]:
    options = box.without_what_is_missing(state.options)
    decks, (usual, own) = box.decks(options), box.usual_and_own(options)
    if not box.has_more_that_was_brought(state.heard, state.seen):
        own = {key: deck for key, deck in own.items() if key != BROUGHT.key}
    # However few they are, people's own cards come up in half of the rounds while they last.
    drawn_from = usual
    if own and _has_more(own, state):
        drawn_from = rng.choice((usual, own))
    cards = [
        *question_cards(drawn_from),
        *box.in_reserve(drawn_from, state.heard, options.audience),
    ]
    card, question = _draw_question(state, cards, pile, rng)
    if question.category == ANY:
        played = [d.category for d in drawn_from.values() if d.category not in (ANY, BROUGHT)]
        question = replace(question, category=rng.choice(played))
    key = question.category.key
    chosen = box.deck_chosen_for(question, options.audience)
    pictures, renewed = _draw_pictures(chosen or drawn_from[key], state.seen, rng)
    if chosen:
        renewed = False  # That would start the table's own photos again.
    elif renewed and own:  # The category may have others that are unseen.
        pictures, renewed = _draw_pictures(decks[key], state.seen, rng)
    events: list[Event] = [Dealt(pile, card.id, question, pictures, renewed)]
    if state.piles[pile - 1] <= 1:
        events.append(Reshuffled(pile_sizes(len(question_cards(decks)))))
    return events


def _has_more(decks: Mapping[str, Deck], state: State) -> bool:
    """A question is worth asking again only of people's own photos."""
    questions = {each.id for card in question_cards(decks) for each in card.questions}
    photos = (isinstance(card.front.art, Photo) for d in decks.values() for card in d.pictures)
    return not questions.issubset(state.heard) or any(photos)


def _draw_question(
    state: State, cards: list[QuestionCard], pile: Pile, rng: Random
) -> tuple[QuestionCard, Question]:
    """The pile's side of an unused card, as long as that repeats no question before its time."""
    heard = {question: when for when, question in enumerate(state.heard)}
    sides: dict[tuple[int, bool, bool], list[tuple[QuestionCard, Question]]] = defaultdict(list)
    for card in cards:
        for side, question in enumerate(card.questions, 1):
            staleness = (heard.get(question.id, -1), side != pile, card.id in state.asked)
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
