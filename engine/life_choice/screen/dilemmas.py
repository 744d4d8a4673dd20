"""Who chose what at each dilemma of a game, to talk over afterwards and for a group's results."""

from collections.abc import Iterator, Mapping, Sequence

from gamenight.engine.game.for_groups import Chose, Dilemma, Wording
from gamenight.engine.game.story import Chapter
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import FROM_A_SHEET, Encounter
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.life_choice.story.wording import price
from gamenight.engine.words.message import NameOf, Words, fingerprint, listed, say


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


def choices_made(story: Sequence[m.StoryLine]) -> Iterator[Chose]:
    card, facing = None, None
    for line in story:
        if line.met:
            card, facing = line.met, line.encounter
        if card and not card.is_erased and line.was_a_choice and line.outcome is not None:
            yield Chose(line.seat, _for_a_group(card, facing), line.outcome)


def _for_a_group(card: Encounter, facing: m.Facing | None) -> Dilemma:
    """A card that is told in other words, as for children, is another dilemma with another key."""
    title = Wording.of(card.name)
    answers = tuple(Wording.of(card.label_of(each)) for each in card.outcomes)
    wording = fingerprint("\n".join(each.id or each.text for each in (title, *answers)).encode())
    key = card.key if card.key.startswith(FROM_A_SHEET) else f"{card.key}/{wording}"
    telling = Wording.of(tale_of(facing, card)) if facing and card.is_for_everyone else None
    return Dilemma(key, title, answers, card.is_for_everyone, telling)
