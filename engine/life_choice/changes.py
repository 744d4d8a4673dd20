"""Each traveller's gains and losses, with their reasons. All of them are public."""

from collections.abc import Sequence

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.road import tiles
from gamenight.engine.words.message import NameOf, Verbatim, Words, say, say_count


def made_by(before: m.State, event: m.Event) -> tuple[m.Change, ...]:
    """The day's meal is no news, and so is not among them."""
    turn, walker = before.turn, NameOf(before.turn)
    match event:
        case m.LifeChanged(seat, by):
            return (_change(seat, Verbatim(f"{by:+}♥"), _reason(before, event), by),)
        case m.Drew(cards, seat) if cards:
            found = tiles(before.road)[before.walker.tile].kind == "food"
            reason = say("Food tile") if found else before.card.name
            return (_food(turn if seat is None else seat, len(cards), reason),)
        case m.KeptDog():
            return (_food(turn, 1, before.card.name),)
        case m.GaveUp():
            return (_food(turn, -1, before.card.name),)
        case m.WentBack(steps):
            return (_change(turn, say("back {steps}", steps=steps), before.card.name, -steps),)
        case m.Donated(donor):
            gift = say("gift from {who}", who=NameOf(donor))
            return _food(donor, -1, say("gift to {who}", who=walker)), _food(turn, 1, gift)
        case m.Stole(victim):
            return _food(victim, -1, _fight_with(before, turn)), _food(
                turn, 1, _fight_with(before, victim)
            )
        case _:
            return ()


def since_their_move(story: Sequence[m.Moment], seat: int) -> Sequence[m.Moment]:
    """From the start of the last day on which they set off.

    That keeps the morning's hunger in sight, though a readied roll follows it at once.
    """
    has_set_off = False
    for at in reversed(range(len(story))):
        if (moment := story[at]).seat == seat:
            has_set_off = has_set_off or moment.sets_off
            if has_set_off and moment.new_turn:
                return story[at:]
    return story


def _change(seat: int, amount: Words, reason: Words, by: int) -> m.Change:
    return m.Change(seat, say("{amount} ({reason})", amount=amount, reason=reason), by > 0)


def _food(seat: int, by: int, reason: Words) -> m.Change:
    gain = say_count("+{count} food", "+{count} food", by)
    loss = say_count("-{count} food", "-{count} food", -by)
    return _change(seat, gain if by > 0 else loss, reason, by)


def _fight_with(state: m.State, rival: int) -> Words:
    if state.gentle:
        return say("challenge with {who}", who=NameOf(rival))
    return say("fight with {who}", who=NameOf(rival))


def _reason(before: m.State, change: m.LifeChanged) -> Words:
    match change.reason:
        case "tainted":
            return say("tainted food")
        case "hunger":
            return say("hunger")
        case "no-food":
            return say("{encounter}, in place of food", encounter=before.card.name)
        case "fight":
            dice = next(each.dice for each in reversed(before.story) if each.dice)
            return _fight_with(before, next(seat for seat, _ in dice if seat != change.seat))
        case "kindness" if change.seat != before.turn:
            return say("gift to {who}", who=NameOf(before.turn))
        case "kindness" | "encounter":
            return before.card.name
