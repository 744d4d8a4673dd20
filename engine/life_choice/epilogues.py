"""What became of each traveller. A sentence is used only if their diary bears it out."""

from collections.abc import Iterator

from gamenight.engine.life_choice.encounters import ENCOUNTERS, EncounterKey
from gamenight.engine.life_choice.epilogue_lines import LINES, OnlyIf
from gamenight.engine.life_choice.view import View
from gamenight.engine.words.message import NameOf, Words, filled, listed, say, say_count, sentences

Fact = tuple[str, int, tuple[int, ...]]
"""Its kind, how often it happened, and whom it concerned."""

_DEEDS: dict[tuple[EncounterKey, str], str] = {
    ("dog", "eaten"): "ate the dog",
    ("dog", "fed"): "fed the dog",
    ("dog", "left"): "left the dog",
    ("cannibals", "killed"): "killed",
    ("old-guy", "shared"): "shared",
    ("old-guy", "walked-past"): "walked past",
}
MOST_FACTS = 4


def by_rank(view: View) -> list[int]:
    return sorted(range(len(view.travellers)), key=lambda seat: -view.travellers[seat].life)


def epilogue(view: View, seat: int, most: int = MOST_FACTS) -> Words:
    """With at most that many facts between its first sentence and its last."""
    traveller, best = view.travellers[seat], max(each.life for each in view.travellers)
    diary, told = traveller.diary, list[Words]()
    order = {1: "came first", len(view.travellers): "came last"}.get(diary.came, "came")
    end = "spent" if not traveller.life else "won" if traveller.life == best else "whole"
    facts = [fact for fact in _facts(view, seat) if fact[1]][:most]
    days = say_count("{count} day", "{count} days", diary.turns)
    for kind, count, whom in [(order, 1, ()), *facts, (end, 1, ())]:
        # Each seat takes a different wording of each kind, and another game begins elsewhere.
        start = sum(each.diary.turns for each in view.travellers) + len(kind)
        line = LINES[kind][(start + seat) % len(LINES[kind])]
        if isinstance(line, OnlyIf):
            line = line.words if line.holds(view, seat) else line.otherwise
        others = listed(map(NameOf, dict.fromkeys(whom)))
        told.append(filled(line, name=NameOf(seat), days=days, times=_times(count), whom=others))
    return sentences(*told)


def _times(count: int) -> Words:
    usual = say_count("{count} time", "{count} times", count)
    return {1: say("once"), 2: say("twice")}.get(count, usual)


def _facts(view: View, seat: int) -> Iterator[Fact]:
    """The most telling first."""
    diary = view.travellers[seat].diary
    done = [(key, ENCOUNTERS[key].outcomes[number].key) for key, number in diary.deeds]
    deeds = [(kind, done.count(deed), ()) for deed, kind in _DEEDS.items()]
    yield "fed", len(diary.fed), diary.fed
    yield "robbed", len(diary.robbed), diary.robbed
    yield from [each for each in deeds[:3] if each[1]][:1]
    yield "was fed", len(diary.fed_by), diary.fed_by
    yield deeds[3]
    yield "hungry", diary.hungry, ()
    yield "was robbed", len(diary.robbed_by), diary.robbed_by
    yield from [each for each in deeds[4:] if each[1]][:1]
    if not diary.hungry:
        yield "never hungry", 1, ()
