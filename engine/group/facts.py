"""What a group keeps of each game. These are a stored format."""

from collections.abc import Iterator
from typing import NamedTuple

from gamenight.engine.game.codec import Tagged
from gamenight.engine.game.for_groups import Dilemma
from gamenight.engine.group.record import GroupRecord
from gamenight.engine.table.match import Match
from gamenight.engine.table.record import Record


class Person(NamedTuple):
    """A member, or a companion who shares a member's device."""

    player: str
    companion: str = ""


class Played(Tagged, frozen=True):
    game: str
    ended: float
    season: int
    table: int
    score: int
    players: int
    place: int | None
    """None for a game that was ended early."""
    ahead_of: float | None
    """The share of the other people who did worse. A tie counts half, and a bot not at all."""
    companion: str = ""


class Knew(Tagged, frozen=True):
    topic: str
    right: int
    out_of: int
    companion: str = ""
    others_companion: str = ""


class Decided(Tagged, frozen=True):
    dilemma: Dilemma
    answer: int
    companion: str = ""


Fact = Played | Knew | Decided


class Entry(NamedTuple):
    match: str
    player: str
    other: str
    """The player who was read, or the key of the dilemma. It is erased with either."""
    fact: Fact

    @property
    def person(self) -> Person:
        return Person(self.player, self.fact.companion)


def entries_of(match: Match, table: Record, group: GroupRecord, now: float) -> Iterator[Entry]:
    """About its members. A seat that a bot has taken over is nobody's."""
    game, id = match.game, str(table.match)
    people = [n for n, each in enumerate(table.seats) if not (each.bot or each.left)]
    counted = {
        seat: Person(holder.player, holder.name if holder.is_a_companion else "")
        for seat in people
        if (holder := table.seats[seat]).player and group.member(holder.player)
    }
    scores, is_over = game.scores(match.state), not match.waiting
    ranks = [(seat in match.winners, score) for seat, score in enumerate(scores)]
    for seat, (player, companion) in counted.items():
        own, others = ranks[seat], [ranks[each] for each in people if each != seat]
        beaten = sum(1 if own > each else 0.5 if own == each else 0 for each in others)
        place = 1 + sum(each > own for each in ranks) if is_over and match.winners else None
        ahead_of = beaten / len(others) if place and others else None
        setting = game.key, now, group.season, table.number
        played = Played(*setting, scores[seat], len(scores), place, ahead_of, companion)
        yield Entry(id, player, "", played)
    for guesser, subject, topic, right, out_of in game.guesses(match.view(None)):
        if (one := counted.get(guesser)) and (other := counted.get(subject)):
            knew = Knew(topic, right, out_of, one.companion, other.companion)
            yield Entry(id, one.player, other.player, knew)
    for seat, dilemma, answer in game.choices_made(match.story):
        if one := counted.get(seat):
            yield Entry(id, one.player, dilemma.key, Decided(dilemma, answer, one.companion))
