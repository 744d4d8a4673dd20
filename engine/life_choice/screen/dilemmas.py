"""Who chose what at each dilemma of a game, to talk over afterwards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamenight.engine.game.story import Chapter
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.life_choice.story.wording import price
from gamenight.engine.words.message import NameOf, Words, listed, say


class _Choice(NamedTuple):
    meeting: m.StoryLine
    outcome: int
    who: Words


def in_the_story(story: Sequence[m.StoryLine]) -> parts.Dilemmas:
    """In the order in which each card first came up."""
    by_card: dict[str, list[_Choice]] = {}
    for choice in _choices(story):
        assert choice.meeting.met
        by_card.setdefault(choice.meeting.met.key, []).append(choice)
    return parts.Dilemmas(tuple(map(_dilemma, by_card.values())))


def chapters(dilemmas: parts.Dilemmas) -> Iterator[Chapter]:
    for each in dilemmas.each:
        answers = (
            say("{answer} ({price}): {who}", answer=x.label, price=x.price, who=x.chosen_by)
            for x in each.answers
        )
        yield Chapter(each.title, (each.tale, *answers), retold=True)


def _choices(story: Sequence[m.StoryLine]) -> Iterator[_Choice]:
    meeting = None
    for line in story:
        meeting = line if line.met else meeting
        if meeting and line.was_a_choice and line.outcome is not None:
            who = say("{who} on day {day}", who=NameOf(line.seat), day=meeting.day)
            yield _Choice(meeting, line.outcome, who)


def _dilemma(choices: Sequence[_Choice]) -> parts.Dilemma:
    card, facing = choices[0].meeting.met, choices[0].meeting.encounter
    assert card
    assert facing
    answers = []
    for number, outcome in enumerate(card.outcomes):
        who = [each.who for each in choices if each.outcome == number]
        chosen_by = listed(who) if who else say("nobody")
        answers.append(parts.Answer(card.label_of(outcome), price(outcome), chosen_by))
    return parts.Dilemma(card.name, tale_of(facing, card), tuple(answers))
