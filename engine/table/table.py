"""A table: it stores a change, and only then tells those who are there."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random, SystemRandom
from typing import Any, Literal

from msgspec.structs import replace

from gamenight.engine import faults
from gamenight.engine.art.art import Jpeg
from gamenight.engine.clock import Clock, Timer
from gamenight.engine.game import abilities
from gamenight.engine.game.codec import encode_naming_photos
from gamenight.engine.game.game import AnyGame, find_game, read_options
from gamenight.engine.table import readied, seating, watchers
from gamenight.engine.table.blanking import blank_cards
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.journal import Journal, Move
from gamenight.engine.table.match import Match
from gamenight.engine.table.record import Record, SeatHolder, Watcher, WatchersNote
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.message import Words, filled, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import look_alike

Status = Literal["waiting", "playing", "over"]

_KEPT_REACTIONS, _KEPT_NOTES = 10, 100
_SEAT_TAKEN = say("Your seat was taken over by your newer connection.")
_PLACE_TAKEN = say("Your place was taken over by your newer connection.")
_REMOVED = say("The host removed you from the table.")
_CANNOT_START = say("The game hit a bug, and was not started.")
HOST_WAIT = 60
"""How many seconds a table waits for its owner before someone stands in."""


@dataclass(frozen=True)
class Services:
    """What all the tables of one lobby share."""

    games: Mapping[str, AnyGame]
    """With the content that the server's owner added."""
    journal: Journal
    clock: Clock
    seed: int | None = None
    bot_pace: float = 1
    most_tables: int = 500
    most_watchers: int = 50
    language: Language = ENGLISH
    """That of whoever has neither chosen one nor asked for one that is here."""
    replay_command: str = ""
    """What reads this journal's games in a shell on this machine, if anything does."""
    groups_command: str = "gamenight groups"
    box: Mapping[str, AnyGame] = field(default_factory=dict)
    """The same games without those, where that makes a difference."""
    groups_games: dict[str, Callable[[AnyGame], AnyGame]] = field(default_factory=dict)
    """By a group's id, what gives a game that group's content."""

    def game(self, key: str, *, with_owners_content: bool, group: str = "") -> AnyGame:
        game = find_game(self.games, key)
        game = game if with_owners_content else self.box.get(key, game)
        return self.groups_games[group](game) if group in self.groups_games else game

    def game_at(self, record: Record, key: str) -> AnyGame:
        """With the content that this table may play."""
        return self.game(key, with_owners_content=record.has_owners_content, group=record.group)

    def luck(self, purpose: str) -> Random:
        return SystemRandom() if self.seed is None else Random(f"{purpose} {self.seed}")


@dataclass(eq=False)
class Visit:
    """One session's stay at a table. Unless it only watches, it has all its player's seats."""

    player: str
    name: str
    watching: bool
    on_change: Callable[[], None]
    on_dismissal: Callable[[Words], None]
    marks: tuple[str, ...] = ()
    claims: str | None = None
    """The name on the seat that this watcher says is theirs."""
    tv: bool = False
    """Whether it is the room's screen and no person. It has no history."""
    label: str = ""
    """What the table calls them while they have no seat. No other player's is the same."""
    address: str = ""
    language: Language = ENGLISH
    """A TV follows the host's."""

    def as_holder(self) -> SeatHolder:
        return SeatHolder(self.player, self.name, self.player, marks=self.marks)


@contextmanager
def _refusing_after_a_bug(why: Words) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        faults.report("A game", error)
        raise Refusal(why) from None


class Table:
    def __init__(self, services: Services, record: Record, match: Match | None = None) -> None:
        self.services = services
        self.record = record
        self.match = match
        self.present: list[Visit] = []
        self.deadlines: dict[int, float] = {}
        """When the turn timer of each seat runs out, on the clock's `now`."""
        self.observers: list[Callable[[int | None], None]] = []
        """Told of each change before the players, with the seat that moved if one did."""
        self.notice: Words | None = None
        """What everyone who comes should know."""
        self.reactions: deque[Reaction] = deque(maxlen=_KEPT_REACTIONS)
        self.rushing = False
        """Whether the bots are finishing the game by themselves."""
        self.blankings = 0
        """How often the match at hand has lost cards. What screens kept of it is then stale."""
        self.addresses: dict[str, str] = {}
        """Where each player last came from. It is not stored."""
        self._last_states: dict[str, Any] = {}
        """Of each game that was played here. The journal may have let it go."""
        self._adapted: tuple[object, AnyGame] | None = None
        self._host_wait: Timer | None = None
        self._host_is_overdue = False
        self._luck = services.luck("luck")
        self._running_since: float | None = None

    def game_called(self, key: str) -> AnyGame:
        return self.services.game_at(self.record, key)

    @property
    def game(self) -> AnyGame:
        """With whatever was brought to this table, while its host allows that."""
        game, brought = self.game_called(self.record.game), self.record.brought
        if not (brought and self.record.sharing and isinstance(game, abilities.HasPictures)):
            return game
        if not self._adapted or self._adapted[0] != (game, brought):
            read = self.services.journal.photo
            photos = [(Jpeg(x.photo, partial(read, x.photo)), x.text) for x in brought if x.photo]
            questions = {each.text: each.pictures for each in brought if not each.photo}
            self._adapted = (game, brought), game.with_contributions(questions, photos)
        return self._adapted[1]

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        return "playing" if self.match.waiting else "over"

    @property
    def running(self) -> bool:
        """Whether time passes here. An empty table waits, bots and all."""
        return self.status == "playing" and not self.record.paused and bool(self.present)

    @property
    def seconds_to_play(self) -> float | None:
        """What is left of a game that has a time limit."""
        match = self.match
        limit = self.game.time_limit(match.state) if match and match.waiting else None
        return None if limit is None else max(0, limit - self._seconds_played())

    @property
    def progress(self) -> float | None:
        """How far its game has got, from 0 to 1, by the moves or else by the clock."""
        if not self.match or (share := self.game.progress(self.match.view(None))) is None:
            return None
        limit = self.game.time_limit(self.match.state)
        return min(1, max(share, self._seconds_played() / limit if limit else 0))

    @property
    def is_public(self) -> bool:
        return self.record.listed and not self.record.locked and bool(self.present)

    # Who is here

    def seats_of(self, visit: Visit) -> tuple[int, ...]:
        holders = () if visit.watching else enumerate(self.record.seats)
        return tuple(seat for seat, m in holders if m.player == visit.player and not m.left)

    @property
    def players_here(self) -> frozenset[str]:
        return frozenset(each.player for each in self.present if not each.watching)

    def is_away(self, holder: SeatHolder) -> bool:
        return holder.is_away(self.players_here)

    @property
    def watchers(self) -> list[Visit]:
        """All who have no seat, whether or not they want one."""
        seated = set(seating.people(self.record))
        return [each for each in self.present if each.watching or each.player not in seated]

    @property
    def latecomers(self) -> list[Visit]:
        """The watchers who want a seat, in the order that they first came."""
        return [
            each for each in self._in_order_of_arrival(self.watchers) if self.wants_a_seat(each)
        ]

    def wants_a_seat(self, visit: Visit, record: Record | None = None) -> bool:
        record = record or self.record
        only_hosts = record.host_needs_no_seat and visit.player == record.host
        return not (visit.watching or only_hosts or visit.player in seating.people(record))

    @property
    def left_standing(self) -> list[Visit]:
        """The latecomers for whom the next game has no seat either."""
        taken = sum(not holder.left for holder in self.record.seats)
        return self.latecomers[max(0, self.game.seats[-1] - taken) :]

    @property
    def owner(self) -> str:
        """Whose table it is. It passes on only when they leave on purpose.

        It then goes to a player, and to a latecomer only once all the players have left.
        """
        people = seating.people(self.record)
        if self.record.host in people or self.record.host_needs_no_seat:
            return self.record.host
        here = [each.player for each in self.present if not each.watching]
        return (*(x for x in people if x in here), *people, *here, self.record.host)[0]

    @property
    def stand_in(self) -> str | None:
        """Who keeps the game going if the owner stays away."""
        here, people = self.players_here, seating.people(self.record)
        return next((x for x in people if x in here and x in self.record.stand_ins), None)

    @property
    def host(self) -> str:
        """The player in charge: the owner, or after a minute without them their stand-in."""
        owner = self.owner
        is_missed = self._host_is_overdue and owner not in self.players_here
        return (is_missed and self.stand_in) or owner

    def is_hosted_by(self, visit: Visit) -> bool:
        return not visit.watching and visit.player == self.host

    def is_owned_by(self, visit: Visit) -> bool:
        return not visit.watching and visit.player == self.owner

    def with_latecomers(self, record: Record, leaving: Sequence[Visit] = ()) -> Record:
        """A record between games, with a seat for each latecomer who fits."""
        for late in self._in_order_of_arrival(self.present):
            if self.wants_a_seat(late, record) and late not in leaving:
                with suppress(Refusal):
                    record = seating.add(record, self.game_called(record.game), late.as_holder())
        return record

    # Changes

    def check_start(self, record: Record) -> None:
        with _refusing_after_a_bug(_CANNOT_START):
            self._opening(self._reseated(record), Random(0), None)

    def start(self, record: Record, opening: list[Any] | None = None) -> None:
        """With a new opening, unless one is given."""
        with _refusing_after_a_bug(_CANNOT_START):
            self._start(self._reseated(record), opening)

    def _start(self, record: Record, opening: list[Any] | None) -> None:
        events = opening or self._opening(record, self._luck, self._earlier_state(record))
        self._running_since, self.rushing = None, False
        match = f"{record.id}-{record.version}"
        record = replace(record, match=match, seconds_played=0, notes=(), ended_by_the_host=False)
        self._advance(record, Match(self.game), events, None)

    def act(self, seat: int, action: object) -> None:
        def decide(state: Any) -> list[Any]:
            self.game.check_move(state, seat, action)
            return self.game.decide(state, seat, action, self._luck)

        self._play(seat, decide)

    def state_in_play(self) -> Any:
        """For asking the game whether something may happen."""
        if self.status != "playing":
            raise Refusal(say("No game is in progress."))
        return self._match_in_play().state

    def interject(self, events: list[Any], record: Record | None = None) -> None:
        """Store what happens in a game without being anyone's move."""
        self._advance(record or self.record, self._match_in_play(), events, None)

    def check_admit(self) -> None:
        """It uses none of the table's luck, since every menu asks."""
        self.game.admit(self.state_in_play(), Random(0))

    def admit(self, record: Record) -> None:
        """Play on with this record, which has one more seat."""
        self.interject(self.game.admit(self.state_in_play(), self._luck), record)

    def bring(self, record: Record, photo: Jpeg) -> None:
        self.services.journal.keep_photo(record := self._stamped(record), photo)
        self._become(record, self.match, None)

    def check_skip(self, seat: int) -> None:
        if seat not in self._match_in_play().waiting:
            raise Refusal(say("The game is not waiting for that player."))

    def skip(self, *seats: int) -> None:
        """Going on without several is one move."""

        def without_them(state: Any) -> list[Any]:
            match, events = Match(self.game, state), []
            for seat in seats:
                events += (skipped := self.game.skip(match.state, seat, self._luck))
                match = match.after(skipped)
            return events

        for seat in seats:
            self.check_skip(seat)
        self._play(seats[0], without_them)

    def act_aside(self, effect: abilities.SideEffect, asker: Visit) -> None:
        """Store what comes of one of the game's side actions."""
        if isinstance(outcome := effect(self._luck), list):
            self.interject(outcome)
            return
        others = (each for each in self.record.notes if each.player != asker.player)
        notes = (*others, WatchersNote(asker.player, asker.label, outcome))
        self.save(replace(self.record, notes=notes[-_KEPT_NOTES:]))

    def save(self, record: Record, removed: Sequence[Visit] = (), why: Words = _REMOVED) -> None:
        """Change something other than the game, and show out those whom that removes."""
        if record.brought != self.record.brought:
            kept = {each.mark for each in record.brought}
            if gone := {each.mark for each in self.record.brought} - kept:
                self.blank(gone)
        self._show_out(removed, self._stored(record, removed), why)

    def blank(self, marks: Container[str]) -> None:
        """Blank cards take the place of these in this table's games. Nobody is told yet."""
        record, journal = self.record, self.services.journal
        changed = blank_cards(journal, self.services.games, record.id, marks, record.game)
        if record.match and record.match in changed:
            game = self.game_called(record.game)
            self.match = Match.restored(game, journal.moves(record.match), journal.photo)
            self.blankings += 1

    def enter(self, visit: Visit, record: Record, older: list[Visit], moved: Visit | None) -> None:
        """Let a session in, with the record that admits it. It takes over from `older` ones.

        `moved` is where the same session was until now.
        """
        self.store_quietly(record)
        for other in tuple(self.present):
            if other is moved:
                self.present.remove(other)
            elif other in older:
                self.dismiss(other, _PLACE_TAKEN if other.watching else _SEAT_TAKEN)
        visit.label = self._label_for(visit)
        self.present.append(visit)
        self.addresses[visit.player] = visit.address
        self.visits_changed()

    def store_quietly(self, record: Record) -> None:
        """Nobody is told, and the version stays."""
        if record != self.record:  # Else even a full disk lets people back to their seats.
            self.services.journal.write(record)
            self.record = record

    def give_seats(self, old: str, to: Visit) -> None:
        """A watcher takes over from a player, whose other sessions are shown out."""
        stale = [each for each in self.present if each.player == old and not each.watching]
        record = self._stored(seating.hand_over(self.record, old, to.player, to.marks), stale)
        to.watching, to.claims = False, None
        self._show_out(stale, record, say("The host gave your seat to a newer connection."))

    def visits_changed(self) -> None:
        """Tell everyone who is here now. Comings and goings cannot be refused."""
        try:
            self.save(self.record)
        except Refusal:
            self._become(self._stamped(self.record), self.match, None)

    def close(self, why: Words) -> None:
        """Show everyone out, for good."""
        for visit in tuple(self.present):
            self.dismiss(visit, why)
        self._become(self.record, self.match, None)

    def dismiss(self, visit: Visit, why: Words) -> None:
        self.present.remove(visit)
        faults.tell(partial(visit.on_dismissal, why))

    def _show_out(self, leaving: Sequence[Visit], record: Record, why: Words) -> None:
        """They are told last, so that their lobby shows the table as it is without them."""
        self.present = [each for each in self.present if each not in leaving]
        self._become(record, self.match if record.match else None, None)
        for visit in leaving:
            faults.tell(partial(visit.on_dismissal, why))

    def _opening(self, record: Record, luck: Random, earlier: Any) -> list[Any]:
        game, seats = self.game, len(record.seats)
        if seats not in game.seats:
            words = say("{game} needs {least} to {most} players, and this table has {seats}.")
            least, most = game.seats[0], game.seats[-1]
            raise Refusal(filled(words, game=game.name, least=least, most=most, seats=seats))
        return game.open(read_options(game, record.options), seats, luck, earlier)

    def _stored(self, record: Record, leaving: Sequence[Visit]) -> Record:
        """Latecomers sit down as soon as there is a waiting room, or the last player has gone."""
        deserted = self.status == "over" and not seating.people(record)
        if record.match is None or (deserted and self.latecomers):
            record = self.with_latecomers(seating.cleared(record), leaving)
        here = (Watcher(p.player, p.watching, p.claims) for p in self.watchers if p not in leaving)
        record = watchers.remembering(record, here)
        self.services.journal.write(record := self._stamped(self._reseated(record)))
        if record.has_lost_something_personal_since(self.record):
            self.services.journal.scrub()
        return record

    def _reseated(self, record: Record) -> Record:
        if record.seats == self.record.seats:
            return record
        return seating.with_options_following(record, self.record, self.services.games)

    def _wait_for_the_owner(self) -> None:
        """The wait begins when somebody is here without them."""
        if not self.present or self.record.host in self.players_here:
            if self._host_wait:
                self._host_wait.cancel()
            self._host_wait, self._host_is_overdue = None, False
        elif not self._host_wait:
            self._host_wait = self.services.clock.later(HOST_WAIT, self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._host_is_overdue = True
        self.visits_changed()

    def _in_order_of_arrival(self, visits: list[Visit]) -> list[Visit]:
        """Someone who reconnects keeps their place."""
        places = {each.player: place for place, each in enumerate(self.record.watchers)}
        return sorted(visits, key=lambda each: places.get(each.player, len(places)))

    def _label_for(self, visit: Visit) -> str:
        others = [each.label for each in self.watchers if each.player != visit.player]
        labels = (f"{visit.name} {n}" if n > 1 else visit.name for n in count(1))
        return next(x for x in labels if not any(look_alike(x, other) for other in others))

    def _match_in_play(self) -> Match:
        if self.match is None:
            raise Refusal(say("The game has not started yet."))
        if self.record.paused:
            raise Refusal(say("The game is paused."))
        return self.match

    def _play(self, seat: int, decide: Callable[[Any], list[Any]]) -> None:
        match = self._match_in_play()
        why = say("That move hit a bug and was not made. The game is as it was.")
        with _refusing_after_a_bug(why):
            self._advance(self.record, match, decide(match.state), seat)

    def _advance(self, record: Record, match: Match, events: list[Any], seat: int | None) -> None:
        after, record = match.after(events), self._stamped(record)
        record, finish = readied.after_a_move(record, match, after, seat), None
        if not after.waiting:
            record = seating.with_a_win_for(record, after.winners)
            finish = after.finish(record, (each.player for each in self.present if not each.tv))
        move = Move(match.moves, *encode_naming_photos(events))
        self.services.journal.write(record, move, finish)
        self._become(record, after, seat)

    def _become(self, record: Record, match: Match | None, mover: int | None) -> None:
        if self.match and not match:
            self._last_states[self.record.game] = self.match.state
        self.record, self.match = record, match
        self._running_since = self.services.clock.now() if self.running else None
        self._wait_for_the_owner()
        for observer in self.observers:
            observer(mover)
        for visit in tuple(self.present):
            faults.tell(visit.on_change)

    def _stamped(self, record: Record) -> Record:
        played = self._seconds_played() if record.match == self.record.match else 0
        touched = self.services.clock.date()
        if record.host in self.players_here and not record.number:  # No pupil stands in.
            record = replace(record, stand_ins=tuple(seating.people(record)))
        return replace(record, version=record.version + 1, touched=touched, seconds_played=played)

    def _seconds_played(self) -> float:
        since = self._running_since
        lately = 0 if since is None else self.services.clock.now() - since
        return self.record.seconds_played + lately

    def _earlier_state(self, record: Record) -> Any:
        if self.match:
            return self.match.state
        if record.game in self._last_states:
            return self._last_states[record.game]
        earlier, journal = record.earlier.get(record.game), self.services.journal
        game = self.game_called(record.game)
        if not earlier and game.follows_the_host:
            played = (each.summary for each in journal.history(record.host) if each.seats)
            earlier = next((each.id for each in played if each.game == record.game), None)
        with suppress(Refusal, ValueError, LookupError):  # A damaged game holds no new one up.
            if earlier:
                return Match.restored(game, journal.moves(earlier), journal.photo).state
        return None
