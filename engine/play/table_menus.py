"""What a connection is offered at a table.

An entry that cannot be used is left out, unless its absence would puzzle: "Start the game" stays
while there are too few players, and then says why not. `commands` lists only what is allowed.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from gamenight.engine import abilities
from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.contribution_menus import brought_along, pictures_for
from gamenight.engine.play.entries import Blank, Caution, Entry, Offer, Submenu, offers_in
from gamenight.engine.play.hosting import slow_seats
from gamenight.engine.play.language_menus import companions_languages
from gamenight.engine.play.setting_menus import SettingMenus
from gamenight.engine.presenting.match_view import BOT_MARK
from gamenight.engine.table.reactions import FEELINGS
from gamenight.engine.table.seating import people
from gamenight.engine.words.fields import NAME_CELLS, QUESTION_CELLS, REMARK_CELLS
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count
from gamenight.engine.words.refusal import Refusal

SAY = Offer(
    say("Chat"), c.Say(""), blank=Blank(say("Say something to the table"), REMARK_CELLS, "text")
)
DESCRIBE = Offer(
    say("Say what the pictures mean to you"),
    c.Describe(""),
    blank=Blank(say("What do these pictures mean to you?"), REMARK_CELLS, "text"),
)
REACTIONS = [Offer(joined(" ", label), c.React(feeling)) for feeling, label in FEELINGS.items()]
_ADD_PLAYER = Offer(
    say("Add a player on this device"),
    c.AddPlayer(""),
    blank=Blank(say("Who else is playing on this device?"), NAME_CELLS, "name"),
)
_GUESS = Offer(
    say("Guess along"),
    c.Guess(""),
    blank=Blank(say("Which order did the candidate choose? Like ADCB."), 10, "order"),
)
_ADD_QUESTION = Offer(
    say("Add a question"),
    c.AddQuestion(""),
    blank=Blank(
        say("What should a candidate be asked about four pictures?"), QUESTION_CELLS, "text"
    ),
)
_FINISH = Offer(say("Finish the game"), c.Finish())
_END = Offer(
    say("End the game"),
    c.EndGame(),
    caution=Caution(say("End this game with no winner?"), say("Yes, end it")),
)
_WALKING_HOME = Caution(
    say(
        "Your traveller will eat, roll and give the kindest answers, and nobody will wait for you. "
        "You can take over again, until the game is over."
    ),
    say("Yes, walk home alone"),
)
_CLOSING = Caution(
    say(
        "You are the last player here. If you leave, this table closes, "
        "with its options and all that was brought to it."
    ),
    say("Yes, close the table"),
)


class Claim(NamedTuple):
    """Someone asks for the seat that has this name on it."""

    name: str
    question: Words
    yes: Offer
    no: Offer


def ready(action: object) -> c.GetReady:
    """The command that gets this move ready, or with None takes one back."""
    return c.GetReady(None if action is None else msgspec.to_builtins(action))


class TableMenus:
    """The menus as the table stands now."""

    def __init__(self, connection: Connection) -> None:
        if not connection.visit:
            raise Refusal(say("You are not at a table."))
        self._connection, self._record = connection, connection.visit.table.record
        self._claims = [(p.label, p.claims) for p in connection.visit.table.watchers if p.claims]
        self._anyone_waits = bool(connection.visit.table.latecomers)
        self.table = connection.visit.view()
        self.settings = SettingMenus(connection, self.table, self._record)

    def commands(self) -> list[c.Command]:
        """Each command about this table that would be accepted now."""
        rename = lobby_menus.rename(self._connection)
        every = (
            *self.answers_to_claims(),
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
            rename = replace(lobby_menus.rename(self._connection), detail=None)
            own = [rename, *self._allowed([_ADD_PLAYER]), *self._companions()]
            own += companions_languages(self._connection)
        own += self.contributions()
        if not table.hosting:
            return [*own, *self.settings.all()]
        start = [Offer(say("Start the game"), c.Start())]
        if table.status == "over":
            start = [
                Offer(say("Start a rematch"), c.Start()),
                Offer(say("Change game or options"), c.Reopen()),
            ]
        return [
            *start,
            self._bots(),
            self._people(say("Seating and players")),
            *own,
            *self.settings.all(),
        ]

    def claims(self) -> list[Claim]:
        """For the host, the seats that someone is asking for."""
        seats = {member.name: seat for seat, member in enumerate(self.table.members)}
        asked = ((watcher, seats[name]) for watcher, name in self._claims if name in seats)
        found = (self._claim(watcher, seat) for watcher, seat in asked)
        return [each for each in found if self._connection.allows(each.yes.command)]

    def answers_to_claims(self) -> list[Offer]:
        return [answer for each in self.claims() for answer in (each.yes, each.no)]

    def _claim(self, watcher: str, seat: int) -> Claim:
        name = self.table.members[seat].name
        yes = Offer(say("Give {name} their seat", name=name), c.GiveSeat(seat, watcher, name))
        no = Offer(say("No, keep it for {name}", name=name), c.RefuseSeat(watcher))
        question = say("Someone says that they are {name}, and asks for their seat.", name=name)
        if not self.table.members[seat].away:
            question = say("Someone asks for the seat of {name}, who is here.", name=name)
        return Claim(name, question, replace(yes, caution=self._before_giving(seat)), no)

    def _before_giving(self, seat: int) -> Caution | None:
        if (member := self.table.members[seat]).away:
            return None
        question = say(
            "{name} is still here. Send them out, and give their seat and its secrets away?",
            name=member.name,
        )
        return Caution(question, say("Yes, give it away"))

    def pressing(self, *, idle: bool, covered: bool, going_on: Offer | None = None) -> list[Offer]:
        """What is worth a place beside the prompt, for a front end that has no keys."""
        table, beside = self.table, self.beside_the_game() if idle or covered else []
        going_back = [each for each in beside if isinstance(each.command, c.GoBack)]
        found = (going_back if covered else going_back or beside)[:1]
        found += [*self.admissions()[:1], *([] if covered else self.giving_up())]
        if table.paused:
            found += self._allowed([Offer(say("Resume the game"), c.Pause(paused=False))])
        missing = [seat for seat in table.waiting if table.members[seat].missing]
        for seat in [] if going_on else missing[:1]:
            skip = c.Skip(seat, table.members[seat].name)
            found += self._allowed([Offer(say("Go on without {who}", who=table.names[seat]), skip)])
        return [*found, going_on] if going_on else found

    def going_on(self) -> Offer | None:
        """For the host, one press that goes on without all who are slow."""
        visit = self._connection.visit
        slow = slow_seats(visit.table, visit.presence) if visit and self.table.hosting else ()
        if not slow:
            return None
        label = say_count(
            "Go on without {count} player", "Go on without {count} players", len(slow)
        )
        if len(slow) == 1:
            label = say("Go on without {who}", who=self.table.names[slow[0]])
        return Offer(label, c.SkipSlow(slow))

    def next_candidates(self) -> Submenu | None:
        if not (self.table.hosting and self.table.status == "playing"):
            return None
        offers = self._allowed(
            Offer(Verbatim(self.table.names[seat]), c.PickNext(seat, member.name))
            for seat, member in enumerate(self.table.members)
        )
        label = say("Pick the next candidate")
        return Submenu(label, label, tuple(offers), once=True, key="n") if offers else None

    def beside_the_game(self) -> list[Offer]:
        return self._allowed(
            [
                _FINISH,
                Offer(say("Hurry"), c.Hurry()),
                Offer(say("The last player changes their mind"), c.GoBack()),
                Offer(say("Never mind"), c.GoBack(back=False)),
            ]
        )

    def walking_home(self) -> list[Offer]:
        """For each of their seats. On a shared device the label says whose."""
        visit, found = self._connection.visit, list[Offer]()
        for seat in (seats := visit.seats if visit else ()):
            who, shared = self.table.names[seat], len(seats) > 1
            go = say("Let {who} walk home alone", who=who) if shared else say("Walk home alone")
            back = say("Play for {who} again", who=who) if shared else say("Take over again")
            found += [
                Offer(go, c.WalkHome(True, seat), caution=_WALKING_HOME),
                Offer(back, c.WalkHome(False, seat)),
            ]
        return self._allowed(found)

    def giving_up(self) -> list[Offer]:
        """Walking home, for a seat that has nothing left to play for."""
        game, match = self.table.game, self.table.match
        if not (match and match.seat is not None and isinstance(game, abilities.EndsSeatBySeat)):
            return []
        offers = self.walking_home() if game.has_nothing_to_play_for(match.view) else []
        return [each for each in offers if each.command == c.WalkHome(True, match.seat)]

    def getting_ready(self) -> list[Offer]:
        match = self.table.match
        if not match or not (match.early_moves or match.late_moves or match.readied):
            return []
        describe = self.table.game.presenter(match).describe
        offers = [
            Offer(say("Get ready: {move}", move=describe(each)[0]), ready(each))
            for each in (*match.early_moves, *match.late_moves)
            if each != match.readied
        ]
        return offers + self._allowed([Offer(say("Not ready after all"), c.GetReady())])

    def admissions(self) -> list[Offer]:
        return self._allowed(
            Offer(
                say("Let {name} in", name=name),
                c.Admit(name),
                help=say("{name} is waiting for a seat.", name=name),
            )
            for name in (self.table.watchers if self.table.hosting else ())
        )

    def contributions(self) -> list[Entry]:
        """Bringing something to the table, and what was brought that they may remove."""
        visit, record = self._connection.visit, self._record
        takes_them = isinstance(self.table.game, abilities.HasPictures)
        if not (visit and takes_them and (record.sharing or record.brought)):
            return []
        adding = list[Entry](self._allowed([_ADD_QUESTION]))
        own = [x for x in record.brought if x.player == visit.presence.player and not x.photo]
        adding += (pictures_for(visit, latest, say("Its pictures")) for latest in own[-1:])
        return [*adding, brought_along(visit)] if record.brought else adding

    def any_time(self) -> list[Entry]:
        table, found = self.table, list[Entry]()
        if table.claiming:
            found.append(lobby_menus.rejoin_at(table.code, say("Give my rejoin code")))
            found.append(lobby_menus.rename_at(table.code, say("Choose another name")))
        elif table.seat is None and not table.latecomer:
            label = (
                say("Take a seat")
                if table.status == "waiting"
                else say("Take a seat in the next game")
            )
            found += self._allowed([Offer(label, c.Join(table.code))])
        if table.status == "playing":
            found += [*self._allowed([DESCRIBE, _GUESS]), *self.admissions(), *self.contributions()]
            found += self.walking_home()
        if table.hosting:
            found += filter(None, (self.going_on(), self.next_candidates()))
            found += [self._people(say("Players")), *self.settings.of_the_table()]
            found += self._allowed([Offer(say("Call the last round"), c.LastRound())])
            pause = Offer(say("Pause the game"), c.Pause())
            found += self._allowed(
                [pause, Offer(say("Resume the game"), c.Pause(paused=False)), _END]
            )
        if table.status != "waiting":
            found += [*self._companions(), *companions_languages(self._connection)]
        return [*found, *lobby_menus.switching_back(self._connection), self.leaving()]

    def leaving(self) -> Offer:
        """The last player is asked first, unless the table has nothing to lose but a result."""
        table, record = self.table, self._record
        offer = Offer(say("Leave the table"), c.Leave())
        if table.status == "playing":
            return offer if table.seat is None else replace(offer, help=prompts.SEAT_IS_KEPT)
        last = set(people(record)) == {self._connection.identity.player} and table.seat is not None
        closes = last and not self._anyone_waits and (table.status == "waiting" or record.brought)
        return replace(offer, caution=_CLOSING) if closes else offer

    def player(self, seat: int) -> Submenu:
        who = self.table.members[seat].name
        offers = [
            Offer(say("Skip their move"), c.Skip(seat, who)),
            Offer(say("Let a bot play until they return"), c.HandToBot(seat, who)),
            *(
                Offer(
                    say("Give the seat to {name}, who is watching", name=name),
                    c.GiveSeat(seat, name, who),
                    caution=self._before_giving(seat),
                )
                for name in self.table.watchers
            ),
            Offer(say("Move up a seat"), c.MoveSeat(seat, -1, who)),
            Offer(say("Move down a seat"), c.MoveSeat(seat, 1, who)),
            Offer(say("Remove from the table"), c.Remove(seat, who), self._going_too(seat)),
        ]
        name, standing = Verbatim(self.table.names[seat]), prompts.standing(self.table, seat)
        allowed = tuple(self._allowed(offers))
        intro = None if allowed else say("There is nothing to do about this seat now.")
        return Submenu(name, name, allowed, standing, intro, once=True)

    def _watcher(self, name: str) -> Submenu:
        offers = self._allowed([Offer(say("Remove from the table"), c.RemoveWatcher(name))])
        return Submenu(Verbatim(name), Verbatim(name), tuple(offers), say("watching"), once=True)

    def _people(self, label: Words) -> Submenu:
        watchers = map(self._watcher, self.table.watchers)
        removed = dict.fromkeys(ban.name for ban in self._record.bans)
        let_back = [
            Offer(say("Let {name} back", name=name), c.LetBack(name), say("removed"))
            for name in removed
        ]
        seated = map(self.player, range(len(self.table.members)))
        return Submenu(label, say("Players"), (*seated, *watchers, *let_back), key="m")

    def _going_too(self, seat: int) -> Words | None:
        members = self._record.members
        others = [m.name for m in members if m.is_a_companion and m.player == members[seat].id]
        return say("with {others}", others=joined(", ", others)) if others else None

    def _companions(self) -> list[Offer]:
        """For someone who does not host, the removal of each player whom they added."""
        if self.table.hosting:
            return []
        return self._allowed(
            Offer(
                say("Remove {name} from this device", name=member.name), c.Remove(seat, member.name)
            )
            for seat, member in enumerate(self._record.members)
            if member.is_a_companion
        )

    def _bots(self) -> Submenu:
        seated = [member.bot for member in self._record.members]
        characters = sorted(self.table.game.characters, key=lambda each: seated.count(each.name))
        offers = tuple(Offer(Verbatim(x.name), c.AddBot(x.name), x.about) for x in characters)
        label, title = say("Add a bot"), say("Choose a bot")
        intro = say("Bots are marked with a {mark}.", mark=BOT_MARK)
        return Submenu(label, title, offers, intro=intro, quick=c.AddBot(), once=True, key="b")

    def _allowed(self, offers: Iterable[Offer]) -> list[Offer]:
        return [offer for offer in offers if self._connection.allows(offer.command)]
