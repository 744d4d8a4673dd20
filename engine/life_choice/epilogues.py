"""What became of each traveller. A sentence is used only if their diary bears it out."""

from collections.abc import Iterator

from gamenight.engine.life_choice.epilogue_lines import LINES
from gamenight.engine.life_choice.view import View
from gamenight.engine.story import Line, counted, listed, sentence, times

Fact = tuple[str, int, tuple[int, ...]]
"""Its kind, how often it happened, and whom it concerned."""

_DEEDS = {
    ("dog", 2): "ate the dog",
    ("dog", 0): "fed the dog",
    ("dog", 1): "left the dog",
    ("cannibals", 0): "killed",
    ("old-guy", 0): "shared",
    ("old-guy", 1): "walked past",
}


def epilogues(view: View, facts: int = 4) -> list[tuple[int, Line]]:
    """By rank, each of at most that many facts between its first sentence and its last."""
    ranked = sorted(range(len(view.travellers)), key=lambda seat: -view.travellers[seat].life)
    return [(seat, _epilogue(view, seat, facts)) for seat in ranked]


def _epilogue(view: View, seat: int, most: int) -> Line:
    traveller, best = view.travellers[seat], max(each.life for each in view.travellers)
    diary, told = traveller.diary, list[str | int]()
    order = {1: "came first", len(view.travellers): "came last"}.get(diary.came, "came")
    end = "spent" if not traveller.life else "won" if traveller.life == best else "whole"
    facts = [fact for fact in _facts(view, seat) if fact[1]][:most]
    for number, (kind, count, whom) in enumerate([(order, 1, ()), *facts, (end, 1, ())]):
        # Each seat takes a different wording of each kind, and another game begins elsewhere.
        start = sum(each.diary.turns for each in view.travellers) + len(kind)
        told += [" "] * bool(number)
        told += sentence(
            LINES[kind][(start + seat) % len(LINES[kind])],
            name=seat,
            days=counted(diary.turns, "day"),
            times=times(count),
            whom=listed(dict.fromkeys(whom)) if whom else (),
        )
    return tuple(told)


def _facts(view: View, seat: int) -> Iterator[Fact]:
    """The most telling first."""
    diary = view.travellers[seat].diary
    deeds = [(kind, diary.deeds.count(deed), ()) for deed, kind in _DEEDS.items()]
    yield "fed", len(diary.fed), diary.fed
    yield "robbed", len(diary.robbed), diary.robbed
    yield from [each for each in deeds[:3] if each[1]][:1]
    yield "was fed", len(diary.fed_by), diary.fed_by
    yield deeds[3]
    yield "hungry", diary.hungry, ()
    yield "was robbed", len(diary.robbed_by), diary.robbed_by
    yield from [each for each in deeds[4:] if each[1]][:1]
    yield "never hungry", not diary.hungry, ()
