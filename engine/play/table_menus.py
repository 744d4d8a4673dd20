"""What a connection is offered at a table.

An entry that cannot be used is left out, unless its absence would puzzle: "Start the game" stays
while there are too few players, and then says why not. `commands` lists only what is allowed.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import msgspec

from gamenight.engine.art import Jpeg, Photo
from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import (
    Blank,
    Caution,
    Entry,
    Offer,
    Submenu,
    asking,
    offers_in,
)
from gamenight.engine.play.setting_menus import SettingMenus
from gamenight.engine.play.sharing import within_reach
from gamenight.engine.play.visit import Visit
from gamenight.engine.story import counted, spell
from gamenight.engine.table.reactions import FEELINGS
from gamenight.engine.table.record import Contribution
from gamenight.engine.table.seating import BOT_MARK, people
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import NAME_CELLS, QUESTION_CELLS, REMARK_CELLS

SAY = asking("Chat", Blank("Say something to the table", REMARK_CELLS, c.Say))
_ADD_PLAYER = asking(
    "Add a player on this device",
    Blank("Who else is playing on this device?", NAME_CELLS, c.AddPlayer),
)
DESCRIBE = asking(
    "Say what the pictures mean to you",
    Blank("What do these pictures mean to you?", REMARK_CELLS, c.Describe),
)
REACTIONS = [Offer(f"{emoji} {words}", c.React(each)) for each, (emoji, words) in FEELINGS.items()]
_GUESS = asking(
    "Guess along", Blank("Which order did the candidate choose? Like ADCB.", 10, c.Guess)
)
_ADD_QUESTION = asking(
    "Add a question",
    Blank("What should a candidate be asked about four pictures?", QUESTION_CELLS, c.AddQuestion),
)
_FINISH = Offer("Finish the game", c.Finish())
_END = Offer(
    "End the game", c.EndGame(), caution=Caution("End this game with no winner?", "Yes, end it")
)
_CLOSING = Caution(
    "You are the last player here. If you leave, this table closes, "
    "with its options and all that was brought to it.",
    "Yes, close the table",
)


def ready(action: object) -> c.GetReady:
    """The command that gets this move ready, or with None takes one back."""
    return c.GetReady(None if action is None else msgspec.to_builtins(action))


class TableMenus:
    """The menus as the table stands now."""

    def __init__(self, connection: Connection) -> None:
        if not connection.visit:
            raise Refusal("You are not at a table.")
        self._connection, self._record = connection, connection.visit.table.record
        self._claims = [(p.label, p.claims) for p in connection.visit.table.watchers if p.claims]
        self._anyone_waits = bool(connection.visit.table.latecomers)
        self.table = connection.visit.view()
        self.settings = SettingMenus(connection, self.table, self._record)

    def commands(self) -> list[c.Command]:
        """Each command about this table that would be accepted now."""
        rename = lobby_menus.rename(self._connection)
        every = (
            *self.claims(),
            *self.between_games(),
            *self.beside_the_game(),
            *self.any_time(),
            *self.getting_ready(),
            *REACTIONS,
            rename,
            SAY,
        )
        found: list[c.Command] = []
        for offer in offers_in(every):
            if offer.command not in found and self._connection.allows(offer.command):
                found.append(offer.command)
        return found

    def between_games(self) -> list[Entry]:
        """The waiting room. After a game it is the host's alone, and begins with a rematch."""
        table = self.table
        if table.status == "playing" or (table.status == "over" and not table.hosting):
            return [] if table.status == "playing" else self.contributions()
        own: list[Entry] = []
        if table.status == "waiting" and table.seat is not None:
            rename = replace(lobby_menus.rename(self._connection), detail="")
            own = [rename, *self._allowed([_ADD_PLAYER]), *self._companions()]
        own += self.contributions()
        if not table.hosting:
            return [*own, *self.settings.all()]
        start = [Offer("Start the game", c.Start())]
        if table.status == "over":
            start = [
                Offer("Start a rematch", c.Start()),
                Offer("Change game or options", c.Reopen()),
            ]
        return [
            *start,
            self._bots(),
            self._people("Seating and players"),
            *own,
            *self.settings.all(),
        ]

    def claims(self) -> list[Offer]:
        """For the host, a seat that someone is asking for. The help says who is asking."""
        seats = {member.name: seat for seat, member in enumerate(self.table.members)}
        return self._allowed(
            Offer(
                f"Give {name} their seat",
                c.GiveSeat(seats[name], watcher, name),
                help=f"Someone says that they are {name}, and asks for their seat.",
            )
            for watcher, name in self._claims
            if name in seats
        )

    def pressing(self, *, idle: bool, covered: bool) -> list[Offer]:
        """What is worth a place beside the prompt, for a front end that has no keys."""
        table, found = self.table, self.claims()[:1]
        beside = self.beside_the_game() if idle or covered else []
        found += [each for each in beside if isinstance(each.command, c.GoBack) == covered][:1]
        found += self.admissions()[:1]
        if table.paused:
            found += self._allowed([Offer("Resume the game", c.Pause(paused=False))])
        missing = [seat for seat in table.waiting if table.members[seat].missing]
        for seat in missing[:1]:
            skip = c.Skip(seat, table.members[seat].name)
            found += self._allowed([Offer(f"Go on without {table.names[seat]}", skip)])
        return found

    def beside_the_game(self) -> list[Offer]:
        return self._allowed(
            [
                _FINISH,
                Offer("Hurry", c.Hurry()),
                Offer("The last player changes their mind", c.GoBack()),
                Offer("Never mind", c.GoBack(back=False)),
            ]
        )

    def getting_ready(self) -> list[Offer]:
        match, names = self.table.match, self.table.names
        if not match or not (match.early_moves or match.readied):
            return []
        offers = [
            Offer(
                f"Get ready: {spell(match.game.describe(match.view, each)[0], names)}", ready(each)
            )
            for each in match.early_moves
            if each != match.readied
        ]
        return offers + self._allowed([Offer("Not ready after all", c.GetReady())])

    def admissions(self) -> list[Offer]:
        return self._allowed(
            Offer(f"Let {name} in", c.Admit(name), help=f"{name} is waiting for a seat.")
            for name in (self.table.watchers if self.table.hosting else ())
        )

    def contributions(self) -> list[Entry]:
        """Bringing something to the table, and what was brought that they may remove."""
        visit, record = self._connection.visit, self._record
        if not (visit and self.table.game.takes_packs and (record.sharing or record.brought)):
            return []
        reached = within_reach(visit)
        listed = [_contribution(visit, *each) for each in enumerate(reached, 1)]
        photos = sum(bool(each.photo) for each in record.brought)
        count = f"{counted(len(record.brought) - photos, 'question')}, {counted(photos, 'photo')}"
        intro = "The host sees all that was brought, and everyone else their own."
        if not record.sharing:
            intro = "None of this is dealt while Bring your own is off."
        entries: list[Entry] = [*listed, *_removals_of_everything(reached)]
        brought = Submenu("Brought along", "Brought along", entries, count, intro)
        return [*self._allowed([_ADD_QUESTION]), *[brought] * bool(record.brought)]

    def any_time(self) -> list[Entry]:
        table, found = self.table, list[Entry]()
        if table.claiming:
            found.append(lobby_menus.rejoin_at(table.code, "Give my rejoin code"))
        elif table.seat is None and not table.latecomer:
            label = "Take a seat" if table.status == "waiting" else "Take a seat in the next game"
            found += self._allowed([Offer(label, c.Join(table.code))])
        if table.status == "playing":
            found += [*self._allowed([DESCRIBE, _GUESS]), *self.admissions(), *self.contributions()]
        if table.hosting:
            found += [self._people("Players"), *self.settings.of_the_table()]
            found += self._allowed([Offer("Call the last round", c.LastRound())])
            pause = Offer("Pause the game", c.Pause())
            found += self._allowed([pause, Offer("Resume the game", c.Pause(paused=False)), _END])
        if table.status != "waiting":
            found += self._companions()
        return [*found, self.leaving()]

    def leaving(self) -> Offer:
        """The last player is asked first, unless the table has nothing to lose but a result."""
        table, record = self.table, self._record
        offer = Offer("Leave the table", c.Leave())
        if table.status == "playing":
            return offer if table.seat is None else replace(offer, help=prompts.SEAT_IS_KEPT)
        last = set(people(record)) == {self._connection.identity.player} and table.seat is not None
        closes = last and not self._anyone_waits and (table.status == "waiting" or record.brought)
        return replace(offer, caution=_CLOSING) if closes else offer

    def player(self, seat: int) -> Submenu:
        who = self.table.members[seat].name
        offers = [
            Offer("Skip their move", c.Skip(seat, who)),
            Offer("Let a bot play until they return", c.HandToBot(seat, who)),
            *(
                Offer(f"Give the seat to {name}, who is watching", c.GiveSeat(seat, name, who))
                for name in self.table.watchers
            ),
            Offer("Move up a seat", c.MoveSeat(seat, -1, who)),
            Offer("Move down a seat", c.MoveSeat(seat, 1, who)),
            Offer("Remove from the table", c.Remove(seat, who), self._going_too(seat)),
        ]
        name, standing = self.table.names[seat], prompts.standing(self.table, seat)
        allowed = self._allowed(offers)
        intro = "" if allowed else "There is nothing to do about this seat now."
        return Submenu(name, name, allowed, standing, intro, once=True)

    def _people(self, label: str) -> Submenu:
        watchers = [
            Submenu(
                name,
                name,
                self._allowed([Offer("Remove from the table", c.RemoveWatcher(name))]),
                "watching",
                once=True,
            )
            for name in self.table.watchers
        ]
        removed = dict.fromkeys(ban.name for ban in self._record.bans)
        let_back = [Offer(f"Let {name} back", c.LetBack(name), "removed") for name in removed]
        seated = map(self.player, range(len(self.table.members)))
        return Submenu(label, "Players", [*seated, *watchers, *let_back])

    def _going_too(self, seat: int) -> str:
        members = self._record.members
        others = [m.name for m in members if m.is_a_companion and m.player == members[seat].id]
        return f"with {', '.join(others)}" if others else ""

    def _companions(self) -> list[Offer]:
        """For someone who does not host, the removal of each player whom they added."""
        if self.table.hosting:
            return []
        return self._allowed(
            Offer(f"Remove {member.name} from this device", c.Remove(seat, member.name))
            for seat, member in enumerate(self._record.members)
            if member.is_a_companion
        )

    def _bots(self) -> Submenu:
        seated = {member.name for member in self.table.members}
        characters = sorted(self.table.game.characters, key=lambda each: each.name in seated)
        offers = [Offer(each.name, c.AddBot(each.name), each.blurb) for each in characters]
        intro = f"Bots are marked with a {BOT_MARK}."
        return Submenu(
            "Add a bot", "Choose a bot", offers, intro=intro, quick=c.AddBot(), once=True
        )

    def _allowed(self, offers: Iterable[Offer]) -> list[Offer]:
        return [offer for offer in offers if self._connection.allows(offer.command)]


def _contribution(visit: Visit, number: int, brought: Contribution) -> Submenu:
    read, digest = visit.table.services.journal.photo, brought.photo
    return Submenu(
        f"{number}. {brought.text or 'A photo'}",
        "Brought along",
        [Offer("Remove it", c.Withdraw(brought.id))],
        brought.name,
        f"{brought.name} brought this: {brought.text or 'a photo'}",
        once=True,
        art=Photo(Jpeg(digest, partial(read, digest))) if digest else None,
    )


def _removals_of_everything(brought: Sequence[Contribution]) -> Iterator[Offer]:
    """One for each player who brought more than one thing."""
    for player in dict.fromkeys(each.player for each in brought):
        first, *more = (each for each in brought if each.player == player)
        if more:
            question = f"Remove all {len(more) + 1} things that {first.name} brought?"
            yield Offer(
                f"Remove all that {first.name} brought",
                c.Withdraw(first.id, everything=True),
                caution=Caution(question, "Yes, remove them"),
            )
