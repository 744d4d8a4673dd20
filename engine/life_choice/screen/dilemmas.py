"""Who chose what at each dilemma of a game, to talk over afterwards and for a group's results."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamenight.engine.game.for_groups import Chose, Dilemma, Wording
from gamenight.engine.game.story import Chapter
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import FROM_A_SHEET, Encounter
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.life_choice.story.wording import price
from gamenight.engine.words.message import NameOf, Printed, fingerprint, listed, say


class _Choice(NamedTuple):
    """An answer that a seat gave by its own choice."""

    seat: int
    outcome: int
    card: Encounter
    tale: Printed
    day: int


def _choices(story: Sequence[m.StoryLine]) -> Iterator[_Choice]:
    met = None
    for line in story:
        if line.met and line.encounter:
            met = line.met, tale_of(line.encounter, line.met), line.day
        if met and line.was_a_choice and line.outcome is not None:
            yield _Choice(line.seat, line.outcome, *met)


def in_the_story(story: Sequence[m.StoryLine]) -> parts.Dilemmas:
    """In the order in which each card first came up."""
    by_card: dict[str, list[_Choice]] = {}
    for each in _choices(story):
        by_card.setdefault(each.card.key, []).append(each)
    return parts.Dilemmas(tuple(map(_dilemma, by_card.values())))


def chapters(dilemmas: parts.Dilemmas) -> Iterator[Chapter]:
    for each in dilemmas.each:
        answers = (
            say("{answer} ({price}): {who}", answer=x.label, price=x.price, who=x.chosen_by)
            for x in each.answers
        )
        yield Chapter(each.title, (each.tale, *answers), retold=True)


def _dilemma(choices: Sequence[_Choice]) -> parts.Dilemma:
    card, answers = choices[0].card, []
    for number, outcome in enumerate(card.outcomes):
        theirs = (each for each in choices if each.outcome == number)
        who = [say("{who} on day {day}", who=NameOf(x.seat), day=x.day) for x in theirs]
        chosen_by = listed(who) if who else say("nobody")
        answers.append(parts.Answer(card.label_of(outcome), price(outcome), chosen_by))
    return parts.Dilemma(card.name, choices[0].tale, tuple(answers))


def choices_made(story: Sequence[m.StoryLine]) -> Iterator[Chose]:
    """A card that is told in other words, as for children, is another dilemma with another key."""
    for seat, outcome, card, tale, _ in (x for x in _choices(story) if not x.card.is_erased):
        title = Wording.of(card.name)
        answers = tuple(Wording.of(card.label_of(each)) for each in card.outcomes)
        wording = fingerprint("\n".join(x.id or x.text for x in (title, *answers)).encode())
        key = card.key if card.key.startswith(FROM_A_SHEET) else f"{card.key}/{wording}"
        telling = Wording.of(tale) if card.is_for_everyone else None
        yield Chose(seat, Dilemma(key, title, answers, card.is_for_everyone, telling), outcome)
