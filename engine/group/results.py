"""A group's facts, added up as they come, so that years of games cost no more to show than one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gamenight.engine.game.for_groups import Dilemma
from gamenight.engine.group.facts import Decided, Entry, Knew, Person, Played

ALL_TIME = 0
"""In place of a season's number."""
_GAMES_ASSUMED = 2
_ONE_EVENING = 12 * 3600


@dataclass
class Standing:
    games: int = 0
    wins: int = 0
    ahead_of: float = 0

    @property
    def rating(self) -> int:
        """From 0 to 100: how many of the others they finish ahead of, on average.

        So a missed week costs nothing. Everyone starts with two middling games, so that one lucky
        evening does not lead for good.
        """
        return round(100 * (self.ahead_of + _GAMES_ASSUMED / 2) / (self.games + _GAMES_ASSUMED))


@dataclass
class Tally:
    right: int = 0
    out_of: int = 0

    @property
    def share(self) -> float:
        return self.right / self.out_of

    @property
    def weighed(self) -> float:
        """For ranking: a high share counts for less if it comes from few guesses."""
        return (self.right + 1) / (self.out_of + 4)


Answers = dict[int, list[Person]]


class Results:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: list[Entry] = []
        self._totals: dict[int, dict[Person, Standing]] = defaultdict(lambda: defaultdict(Standing))
        """By season."""
        self.knows: dict[str, dict[tuple[Person, Person], Tally]] = {}
        """By topic, and under "" for all topics: how well the first person reads the second."""
        self._decisions: dict[str, list[Entry]] = {}
        self._ended: dict[str, float] = {}
        self.add(entries)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.entries.append(entry)
            match entry.fact:
                case Played() as played:
                    self._ended[entry.match] = played.ended
                    self._add_a_game(entry.person, played)
                case Knew() as knew:
                    pair = entry.person, Person(entry.other, knew.others_companion)
                    for topic in ("", knew.topic):
                        tally = self.knows.setdefault(topic, {}).setdefault(pair, Tally())
                        tally.right += knew.right
                        tally.out_of += knew.out_of
                case Decided():
                    self._decisions.setdefault(entry.match, []).append(entry)

    def _add_a_game(self, person: Person, played: Played) -> None:
        for season in (ALL_TIME, played.season) if played.ahead_of is not None else ():
            standing = self._totals[season][person]
            standing.games += 1
            standing.wins += played.place == 1
            standing.ahead_of += played.ahead_of or 0

    def standings(self, season: int) -> list[tuple[Person, Standing]]:
        return sorted(self._totals[season].items(), key=lambda x: (-x[1].rating, -x[1].games))

    @property
    def has_dilemmas(self) -> bool:
        return bool(self._decisions)

    def dilemmas(self, started_all: float) -> list[tuple[Dilemma, Answers]]:
        """Those of the latest sitting, with each person's first answer. The most met come first."""
        latest = max((self._ended[match] for match in self._decisions), default=0)
        since = max(latest - _ONE_EVENING, started_all if started_all <= latest else 0)
        found, answers, asked = dict[str, Dilemma](), dict[str, Answers](), set[object]()
        for match in (each for each in self._decisions if self._ended[each] >= since):
            for entry in self._decisions[match]:
                decided = entry.fact
                assert isinstance(decided, Decided)
                if (entry.person, entry.other) not in asked:
                    asked.add((entry.person, entry.other))
                    found.setdefault(entry.other, decided.dilemma)
                    chosen = answers.setdefault(entry.other, {})
                    chosen.setdefault(decided.answer, []).append(entry.person)
        met = {key: sum(map(len, each.values())) for key, each in answers.items()}
        keys = sorted(found, key=lambda key: (not found[key].is_for_everyone, -met[key]))
        return [(found[key], answers[key]) for key in keys]
