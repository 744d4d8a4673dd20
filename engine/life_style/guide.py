"""What a player is asked in Life Style, and the hints that teach it."""

from gamenight.engine.game import Turn
from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.draft import Draft
from gamenight.engine.story import Line, sentence

StyleTurn = Turn[v.View, m.Action]

SCORING_HINT = "Each marker in the same place as the candidate's moves its owner one field."


def heading(view: v.View, scored: m.Result | None = None) -> str:
    number = scored.round if scored else view.round
    return f"Round {number} of {view.last_round}" if view.last_round else f"Round {number}"


def spotlight(view: v.View, scored: m.Result | None = None) -> Line:
    return sentence("{who} is the candidate", who=scored.answer.seat if scored else view.candidate)


def moves_on(view: v.View, *, by_a_person: bool) -> bool:
    """A person who draws the next question ends a scoring for all. A bot waits for each reader."""
    watching = view.seat is None and not isinstance(view.phase, v.Choosing)
    return (isinstance(view.phase, v.Spread) and by_a_person) or watching


def is_secret(view: v.View) -> bool:
    return isinstance(view.phase, v.Placing)


def prompt(turn: StyleTurn) -> Line:
    view, mine = turn.view, bool(turn.actions)
    match view.phase:
        case v.Choosing() if mine:
            words = "You are the candidate. Draw a question from pile 1 or 2."
        case v.Choosing():
            words = "{candidate} is the next candidate, and draws a question."
        case v.Keeping() if mine:
            words = "Put one picture back. The other four are played."
        case v.Keeping():
            words = "Waiting for {awaited} to put one picture back."
        case v.Turning(turned=turned) if mine:
            left = m.MOST_TURNED - len(turned)
            words = f"Play these, or turn up to {left} over. Say what they mean to you."
        case v.Turning():
            words = "Waiting for {awaited} to turn cards over, or not."
        case v.Placing(mine=None) if mine:
            return _ask_for_an_order(view)
        case v.Placing() if mine:
            words = "Locked in. Waiting for {awaited} to lock in."
        case v.Placing():
            words = "Waiting for {awaited} to lock in."
        case v.Revealing() if mine:
            words = "Reveal your order." if view.seat == view.candidate else "Reveal your guess."
        case v.Revealing():
            words = "Waiting for {awaited} to reveal."
        case v.Over():
            words = "That was the last round."
    return sentence(words, candidate=view.candidate, awaited=turn.awaited)


def drafting(view: v.View, draft: Draft, *, replacing: bool) -> Line:
    """The prompt for someone who is making a placement, perhaps in place of an earlier one."""
    if draft.placement and draft.advanced and not draft.joker:
        return ("Joker on a place? If right +1, if wrong -1. Or just lock in.",)
    if draft.placement:
        return ("Happy with that? Lock it in.",)
    if replacing:
        return ("Your earlier order stands until you lock in a new one.",)
    return ("Now pick your own favourite.",) if draft.ranked else _ask_for_an_order(view)


def looking_back(turn: StyleTurn, scored: m.Result, *, turning: bool) -> Line:
    """The prompt for someone who is still looking at the round that was just scored."""
    if turning:
        return sentence("{who} turns the markers over…", who=scored.answer.seat)
    if isinstance(turn.view.phase, v.Spread):
        return sentence("{who} has drawn the next question.", who=turn.view.candidate)
    return prompt(turn)


def _ask_for_an_order(view: v.View) -> Line:
    if view.seat == view.candidate:
        return ("Rank the pictures, your top answer first.",)
    return sentence("How did {candidate} rank them?", candidate=view.candidate)


def hint(turn: StyleTurn) -> Line:
    view = turn.view
    mine, blurb = view.seat == view.candidate, turn.blurbs[view.candidate]
    match view.phase:
        case v.Spread() if blurb and view.round > 2:
            words = "{candidate}: {blurb}"
        case v.Placing() if blurb:
            words = "Guess their order, not yours. {candidate}: {blurb}"
        case v.Choosing() if mine:
            words = "As candidate, you answer a question and the others try to read you."
        case v.Keeping() if mine:
            words = "Only four are played. Put back the one that says least about you."
        case v.Turning() if mine:
            words = "Each card has another picture on its back. You cannot peek first."
        case v.Placing() if mine:
            words = "Be honest! Put all four in order, your best answer first."
        case v.Placing():
            words = "Guess the candidate's order, not your own. Each right place scores 1."
        case v.Revealing():
            words = "The guessers show their markers one by one. The candidate goes last."
        case _:
            words = "Everyone takes a turn as candidate. The furthest figure wins."
    return sentence(words, candidate=view.candidate, blurb=blurb)
