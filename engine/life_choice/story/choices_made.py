"""The answers that seats gave by their own choice."""

from collections.abc import Iterator, Sequence

from gamenight.engine.game.for_groups import Chose, Dilemma, Wording
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import FROM_A_SHEET, Encounter
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.words.message import fingerprint


def choices_made(story: Sequence[m.StoryLine]) -> Iterator[Chose]:
    card, facing = None, None
    for line in story:
        if line.met:
            card, facing = line.met, line.encounter
        if card and not card.is_erased and line.was_a_choice and line.outcome is not None:
            yield Chose(line.seat, _dilemma(card, facing), line.outcome)


def _dilemma(card: Encounter, facing: m.Facing | None) -> Dilemma:
    """A card that is told in other words, as for children, is another dilemma with another key."""
    title = Wording.of(card.name)
    answers = tuple(Wording.of(card.label_of(each)) for each in card.outcomes)
    wording = fingerprint("\n".join(each.id or each.text for each in (title, *answers)).encode())
    key = card.key if card.key.startswith(FROM_A_SHEET) else f"{card.key}/{wording}"
    telling = Wording.of(tale_of(facing, card)) if facing and card.is_for_everyone else None
    return Dilemma(key, title, answers, card.is_for_everyone, telling)
