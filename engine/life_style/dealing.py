"""Drawing questions and pictures.

Each draw picks at random among the cards that are left. That deals exactly as a shuffled pile
does, and there is no order of cards that could leak.
"""

from collections.abc import Mapping
from random import Random

from gamenight.engine.life_style.cards import DEALT, Deck, PictureCard, QuestionCard
from gamenight.engine.life_style.model import Dealt, Event, Pile, Reshuffled, State


def question_cards(decks: Mapping[str, Deck]) -> list[QuestionCard]:
    return [card for deck in decks.values() for card in deck.questions]


def split(cards: int) -> tuple[int, int]:
    """The sizes of the two piles. A lone card serves as both."""
    return (cards + 1) // 2, max(1, cards // 2)


def deal(state: State, decks: Mapping[str, Deck], pile: Pile, rng: Random) -> list[Event]:
    every = question_cards(decks)
    card = rng.choice([card for card in every if card.id not in state.asked] or every)
    question = card.questions[pile - 1]
    pictures, renewed = _five(decks[question.category.key], state.seen, rng)
    events: list[Event] = [Dealt(pile, card.id, question, pictures, renewed)]
    if state.piles[pile - 1] <= 1:
        events.append(Reshuffled(split(len(every))))
    return events


def _five(deck: Deck, seen: frozenset[str], rng: Random) -> tuple[tuple[PictureCard, ...], bool]:
    """Five cards, unseen fronts before unseen backs, and whether the stack had to start again."""
    fronts, backs, spent = [], [], []
    for card in rng.sample(deck.pictures, len(deck.pictures)):
        if card.front.id not in seen:
            fronts.append(card)
        elif card.back and card.back.id not in seen:
            backs.append(card.turned())
        else:
            spent.append(card)
    return tuple((fronts + backs + spent)[:DEALT]), len(fronts) + len(backs) < DEALT
