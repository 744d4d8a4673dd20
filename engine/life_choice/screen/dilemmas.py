"""Who chose what at each dilemma of a game, to talk over afterwards."""

from collections.abc import Iterator, Mapping, Sequence

from gamenight.engine.game.story import Chapter
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.life_choice.story.wording import price
from gamenight.engine.words.message import NameOf, Words, listed, say


def in_the_story(story: Sequence[m.StoryLine]) -> parts.Dilemmas:
    """In the order in which each card first came up."""
    meeting, first_met = None, dict[str, m.StoryLine]()
    choosers: dict[tuple[str, int], list[Words]] = {}
    for line in story:
        meeting = line if line.met else meeting
        if meeting and meeting.met and line.was_a_choice and line.outcome is not None:
            first_met.setdefault(key := meeting.met.key, meeting)
            who = say("{who} on day {day}", who=NameOf(line.seat), day=meeting.day)
            choosers.setdefault((key, line.outcome), []).append(who)
    return parts.Dilemmas(tuple(_dilemma(each, choosers) for each in first_met.values()))


def chapters(dilemmas: parts.Dilemmas) -> Iterator[Chapter]:
    for each in dilemmas.each:
        answers = (
            say("{answer} ({price}): {who}", answer=x.label, price=x.price, who=x.chosen_by)
            for x in each.answers
        )
        yield Chapter(each.title, (each.tale, *answers), retold=True)


def _dilemma(
    meeting: m.StoryLine, choosers: Mapping[tuple[str, int], list[Words]]
) -> parts.Dilemma:
    card, facing = meeting.met, meeting.encounter
    assert card
    assert facing
    answers = []
    for number, outcome in enumerate(card.outcomes):
        who = choosers.get((card.key, number))
        chosen_by = listed(who) if who else say("nobody")
        answers.append(parts.Answer(card.label_of(outcome), price(outcome), chosen_by))
    return parts.Dilemma(card.name, tale_of(facing, card), tuple(answers))
