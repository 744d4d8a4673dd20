"""Each traveller's gains and losses, with their reasons. All of them are public."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.road import tiles
from gamenight.engine.life_choice.story.wording import signed_life
from gamenight.engine.words.message import NameOf, Verbatim, Words, joined, say, say_count


class Summary(Struct, frozen=True):
    """Some changes, and what the others add up to."""

    each: tuple[m.Change, ...]
    rest: Words | None


def made_by(before: m.State, event: m.Event) -> tuple[m.Change, ...]:
    """Half a meal changes nothing, since the card is still held."""
    turn, walker = before.turn, NameOf(before.turn)
    match event:
        case m.LifeChanged(seat, by):
            why = _reason(before, event)
            spoken = _with_reason(signed_life(by), why)
            return (m.Change(seat, _with_reason(_life(by), why), by > 0, life=by, spoken=spoken),)
        case m.Ate(finished=True):
            return (replace(_food(turn, -1, say("eaten")), is_a_meal=True),)
        case m.Drew(cards, seat) if cards:
            found = tiles(before.road)[before.walker.tile].kind == "food"
            is_given = isinstance(before.phase, m.Facing)
            reason = say("Food tile") if found and not is_given else before.card.name
            return (_food(turn if seat is None else seat, len(cards), reason),)
        case m.KeptDog():
            return (_food(turn, 1, before.card.name),)
        case m.GaveUp():
            return (_food(turn, -1, before.card.name),)
        case m.WentBack(steps):
            back = say("back {steps}", steps=steps)
            return (m.Change(turn, _with_reason(back, before.card.name), is_a_gain=False),)
        case m.Donated(donor):
            gift = say("gift from {who}", who=NameOf(donor))
            return _food(donor, -1, say("gift to {who}", who=walker)), _food(turn, 1, gift)
        case m.Stole(victim):
            lost = _food(victim, -1, _fight_with(before, turn))
            return lost, _food(turn, 1, _fight_with(before, victim))
        case _:
            return ()


def since_their_move(story: Sequence[m.StoryLine], seat: int) -> Sequence[m.StoryLine]:
    """From the start of the last day on which they set off.

    That keeps the morning's hunger in sight, though a readied roll follows it at once.
    """
    has_set_off = False
    for at in reversed(range(len(story))):
        if (line := story[at]).seat == seat:
            has_set_off = has_set_off or line.sets_off
            if has_set_off and line.new_turn:
                return story[at:]
    return story


def joined_up(changes: Iterable[m.Change]) -> tuple[m.Change, ...]:
    """Cards that go one after another, for one reason, are one change."""
    found: list[m.Change] = []
    for change in changes:
        reason, last = None if change.is_a_meal else change.reason, found[-1] if found else None
        if reason and last and (last.reason, last.is_a_gain) == (reason, change.is_a_gain):
            found[-1] = _food(change.seat, last.food + change.food, reason)
        else:
            found.append(change)
    return tuple(found)


def summaries(changes: Sequence[m.Change]) -> Iterator[Summary]:
    """Meals are summed first, and then the oldest changes."""
    by_news = sorted(range(len(changes)), key=lambda at: not changes[at].is_a_meal)
    for cut in range(len(changes)):
        kept = tuple(changes[at] for at in sorted(by_news[cut:]))
        rest = [changes[at] for at in by_news[:cut]]
        why = say("eaten") if all(each.is_a_meal for each in rest) else say("the rest")
        yield Summary(kept, _with_reason(sums, why) if (sums := _in_all(rest)) else None)
    yield Summary((), _in_all(changes) or say("no change"))


def _in_all(changes: Sequence[m.Change]) -> Words | None:
    life, food = sum(each.life for each in changes), sum(each.food for each in changes)
    sums = [words for by, words in ((life, _life(life)), (food, _cards(food))) if by]
    return joined(", ", sums) if sums else None


def _with_reason(amount: Words, reason: Words) -> Words:
    return say("{amount} ({reason})", amount=amount, reason=reason)


def _life(by: int) -> Words:
    return Verbatim(f"{by:+}♥")


def _cards(by: int) -> Words:
    if by > 0:
        return say_count("+{count} food", "+{count} food", by)
    return say_count("-{count} food", "-{count} food", -by)


def _food(seat: int, by: int, reason: Words) -> m.Change:
    return m.Change(seat, _with_reason(_cards(by), reason), by > 0, food=by, reason=reason)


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
