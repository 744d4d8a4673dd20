"""What a player is asked in Life Style, and the hints that teach it."""

from collections.abc import Sequence
from itertools import takewhile

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.side_actions import Match
from gamenight.engine.life_style.screen.draft import Draft
from gamenight.engine.words.message import (
    Message,
    NameOf,
    Words,
    filled,
    joined,
    say,
    say_count,
    sentences,
)

_MOST_ANNOUNCED = 2
SCORING_HINT = say("Each marker in the same place as the candidate's moves its owner one field.")


def question(match: Match) -> Message:
    view, mine = match.view, bool(match.actions)
    match view.phase:
        case v.Choosing() if mine and view.passed:
            words = say("Draw another question from pile 1 or 2.")
        case v.Choosing() if view.passed:
            words = say("{candidate} has passed on that question, and draws another.")
        case v.Choosing() if mine:
            words = say("You are the candidate. Draw a question from pile 1 or 2.")
        case v.Choosing():
            words = say("{candidate} is the next candidate, and draws a question.")
        case v.Keeping() if mine:
            words = say("Put one picture back. The other four are played.")
        case v.Keeping():
            words = say("Waiting for {awaited} to put one picture back.")
        case v.Turning(turned=turned) if mine:
            words = say_count(
                "Play these, or turn {count} over. Say what they mean to you.",
                "Play these, or turn up to {count} over. Say what they mean to you.",
                min(m.MOST_TURNED - len(turned), _backs(match)),
            )
        case v.Turning():
            words = say("Waiting for {awaited} to turn cards over, or not.")
        case v.Placing(mine=None) if mine:
            return _ask_for_an_order(view)
        case v.Placing() if mine:
            words = say("Locked in. Waiting for {awaited} to lock in.")
        case v.Placing(skipped=skipped) if view.seat in skipped:
            words = say("You sit this round out. Waiting for {awaited} to lock in.")
        case v.Placing():
            words = say("Waiting for {awaited} to lock in.")
        case v.Revealing(called=int(called)) if called == view.seat:
            words = say("{candidate} calls on you. Why did you guess that?")
        case v.Revealing(called=int(called)) if mine:
            words = say("{who} explains. Reveal when you are ready.", who=NameOf(called))
        case v.Revealing(called=int(called)):
            words = say("{candidate} calls on {who} to explain.", who=NameOf(called))
        case v.Revealing(together=True) if len(match.actions) > 1:
            words = say("Reveal your order, or first call on someone to explain.")
        case v.Revealing() if mine and view.seat == view.candidate:
            words = say("Reveal your order.")
        case v.Revealing() if mine:
            words = say("Reveal your guess.")
        case v.Revealing():
            words = say("Waiting for {awaited} to reveal.")
        case v.Over():
            words = say("That was the last round.")
    return filled(words, candidate=NameOf(view.candidate), awaited=match.awaited)


def drafting(view: v.View, draft: Draft, *, replacing: bool) -> tuple[Words, Words | None]:
    """For someone who is making a placement: the prompt, and how a keyboard answers it."""
    if draft.placement and replacing:
        return say("This change is not locked in yet. Lock it in, or undo it."), say("Press Enter.")
    if draft.placement and draft.advanced and not draft.joker:
        joker = say("Joker on a place? If right +1, if wrong -1. Or just lock in.")
        return joker, say("Press Enter.")
    if draft.placement:
        return say("Happy with that? Lock it in."), say("Press Enter.")
    if replacing:
        return say("Your earlier order stands until you lock in a new one."), None
    if draft.ranked:
        return say("Now pick your own favourite."), say("Type its letter.")
    return _ask_for_an_order(view), say("Type the letters in order.")


def step_of(draft: Draft) -> tuple[Words, Words | None]:
    """Under advanced rules: the name of the step at hand, and its own hint if it has one."""
    if not draft.ranked:
        return say("Step 1 of 3: their order"), None
    if not draft.favourite:
        advice = say("Your own first choice, not theirs. If anyone shares it, you move one field.")
        return say("Step 2 of 3: your own favourite"), advice
    advice = say("Put the joker on the place that you are surest of, or leave it off.")
    return say("Step 3 of 3: the joker, if you like"), advice


def announcement(view: v.View, story: Sequence[m.StoryLine]) -> Words | None:
    """What was unusual in this round, the latest first. A void round counts until a question."""
    just_void = view.round > 1 and all(each.round != view.round - 1 for each in view.results[-1:])
    first = view.round - 1 if just_void and isinstance(view.phase, v.Choosing) else view.round
    recent = takewhile(lambda each: each.round >= first, reversed(story))
    unusual = [each for each in recent if each.is_unusual]
    lines = [each.words for each in unusual]
    if view.is_crowded and len(lines) > _MOST_ANNOUNCED:
        lines = [each.words for each in unusual if not each.is_a_skipped_guess][:_MOST_ANNOUNCED]
        if skipped := len([each for each in unusual if each.is_a_skipped_guess]):
            count = say_count(
                "{count} player is skipped this round.",
                "{count} players are skipped this round.",
                skipped,
            )
            lines.insert(0, count)
    return sentences(*lines) if lines else None


def looking_back(match: Match, scored: m.Result, *, turning: bool) -> tuple[Words, Words | None]:
    """For someone still looking at the round just scored: the prompt, and its keys."""
    view, go_on = match.view, say("Press Enter to go on.")
    if turning:
        return say("{who} turns the markers over…", who=NameOf(scored.answer.seat)), None
    if isinstance(view.phase, v.Spread):
        return say("{who} has drawn the next question.", who=NameOf(view.candidate)), go_on
    return question(match), None if isinstance(view.phase, v.Choosing) else go_on


def _backs(match: Match) -> int:
    return len([each for each in match.actions if isinstance(each, m.TurnOver)])


def _ask_for_an_order(view: v.View) -> Message:
    if view.seat == view.candidate:
        return say("Rank the pictures, your top answer first.")
    return say("How did {candidate} rank them?", candidate=NameOf(view.candidate))


def hint(match: Match, *, drafting: bool) -> Words:
    view = match.view
    mine, blurb = view.seat == view.candidate, match.blurbs[view.candidate]
    about_the_bot = joined(": ", (NameOf(view.candidate), blurb))
    match view.phase:
        case v.Spread() if blurb and view.round > 2:
            return about_the_bot
        case v.Placing(mine=m.Place()) if match.actions and not drafting:
            return say("You can still change your order, until everyone has locked in.")
        case v.Placing() if view.seat is not None and not match.actions:
            return SCORING_HINT
        case v.Placing() if blurb:
            return sentences(say("Guess their order, not yours."), about_the_bot)
        case v.Choosing() if mine:
            return say("As candidate, you answer a question and the others try to read you.")
        case v.Keeping() if mine:
            return say("Only four are played. Put back the one that says least about you.")
        case v.Turning(turned=turned) if mine and _backs(match) + len(turned) < len(m.LETTERS):
            return say("Not every card has another picture on its back. You cannot peek first.")
        case v.Turning() if mine:
            return say("Each card has another picture on its back. You cannot peek first.")
        case v.Placing() if mine:
            return say("Be honest! Put all four in order, your best answer first.")
        case v.Placing():
            return say("Guess the candidate's order, not your own. Each right place scores 1.")
        case v.Revealing(together=True):
            return say("The numbers say how many put each picture in each place.")
        case v.Revealing():
            return say("The guessers show their markers one by one. The candidate goes last.")
        case _ if view.is_crowded:
            return say("Each round has another candidate. The furthest figure wins.")
        case _:
            return say("Everyone takes a turn as candidate. The furthest figure wins.")
