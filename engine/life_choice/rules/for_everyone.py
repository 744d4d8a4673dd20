"""When a traveller meets the cards that are marked for everyone.

All meet them in the order written, so a game that is cut short has had the first ones all round.
Nobody arrives without them: all that are left fall due once the end is within one roll.
"""

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.road import steps_left

_SHARE_OF_THE_WALK = 2 / 3
_MOST_STEPS_APART = 7
_HIGHEST_ROLL = 6


def card_due(state: m.State) -> Encounter | None:
    if not (unmet := _unmet(state)):
        return None
    left, marked = steps_left(state.road), len(_marked(state))
    apart = min(_MOST_STEPS_APART, left[0] * _SHARE_OF_THE_WALK / marked)
    is_time = state.walker.walked >= apart * (marked - len(unmet))
    return unmet[0] if is_time or left[state.walker.tile] <= _HIGHEST_ROLL else None


def steps_allowed(state: m.State, steps: int) -> int:
    """Where the first roll could be the whole walk, it stops short of the end."""
    return min(steps, steps_left(state.road)[state.walker.tile] - 1) if _unmet(state) else steps


def _marked(state: m.State) -> list[Encounter]:
    return [x for x in state.own_cards.cards if x.is_for_everyone] if state.own_cards else []


def _unmet(state: m.State) -> list[Encounter]:
    if not (marked := _marked(state)):
        return []
    done = {deed.card for deed in state.walker.diary.done}
    return [card for card in marked if card.key not in done]
