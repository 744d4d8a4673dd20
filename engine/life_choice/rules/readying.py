"""The moves that a traveller may get ready before their turn comes."""

from collections.abc import Sequence

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.outlook import has_arrived
from gamenight.engine.life_choice.rules.view import View


def early_moves(view: View) -> list[m.Action]:
    """Tomorrow's meal and roll, or just the roll where there will be no meal to choose."""
    if view.seat in (None, view.turn, *view.alone) or has_arrived(view, view.seat):
        return []
    me = view.travellers[view.seat or 0]
    choosing = me.diary.turns and not me.half_eaten and len(view.hand) > 1
    return [m.Eat(card.id) for card in view.hand] if choosing else [m.Roll()]


def late_moves(view: View) -> list[m.Action]:
    """The same, once their turn has come and until they have set off."""
    match view.phase if view.seat == view.turn else None:
        case m.Eating():
            return [m.Eat(card.id) for card in view.hand]
        case m.Asking() | m.Rolling():
            return [m.Roll()]
        case _:
            return []


def as_readied(view: View, actions: Sequence[m.Action], early: m.Action) -> m.Action | None:
    if isinstance(view.phase, m.Rolling):
        return m.Roll()
    return early if isinstance(view.phase, m.Eating) and early in actions else None
