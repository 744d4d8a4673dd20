"""The answers that seats gave by their own choice."""

from collections.abc import Iterator, Sequence

from gamenight.engine.game.for_groups import Chose, Dilemma, Wording
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import FROM_A_SHEET, Encounter
from gamenight.engine.words.message import fingerprint


def choices_made(story: Sequence[m.StoryLine]) -> Iterator[Chose]:
    card = None
    for line in story:
        card = line.met or card
        if card and not card.is_erased and line.was_a_choice and line.outcome is not None:
            yield Chose(line.seat, _dilemma(card), line.outcome)


def _dilemma(card: Encounter) -> Dilemma:
    """A card that is told in other words, as for children, is another dilemma with another key."""
    title = Wording.of(card.name)
    answers = tuple(Wording.of(card.label_of(each)) for each in card.outcomes)
    telling = fingerprint("\n".join(each.id or each.text for each in (title, *answers)).encode())
    key = card.key if card.key.startswith(FROM_A_SHEET) else f"{card.key}/{telling}"
    return Dilemma(key, title, answers, card.is_for_everyone)
