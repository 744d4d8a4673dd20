"""What a session is offered at a table.

An entry that cannot be used is left out, unless its absence would puzzle: "Start the game" stays
while there are too few players, and then says why not.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gamenight.engine.game.abilities import HasPictures
from gamenight.engine.game.controls import Blank, Confirmation, Control, Entry, Submenu
from gamenight.engine.game.match_view import BOT_MARK
from gamenight.engine.session import commands as c
from gamenight.engine.session import preferences, prompts, questions
from gamenight.engine.session.contribution_menus import brought_along, pictures_for
from gamenight.engine.session.group_menus import GroupMenus
from gamenight.engine.session.hosting import slow_seats
from gamenight.engine.session.screen import Knock
from gamenight.engine.session.session import Session
from gamenight.engine.session.setting_menus import SettingMenus
from gamenight.engine.table.chat import FEELINGS
from gamenight.engine.table.seating import people
from gamenight.engine.words.fields import NAME_CELLS, QUESTION_CELLS, REMARK_CELLS
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count, say_in
from gamenight.engine.words.refusal import Refusal

SAY = Control(
    say("Chat"), c.Say(""), blank=Blank(say("Say something to the table"), REMARK_CELLS, "text")
)
_SIGNS = ("colon", "exclamation_mark", "less_than_sign", "asterisk")
REACTIONS = tuple(
    Control(joined(" ", label), c.React(feeling), keys=(key,), verb=say_in("key", "react"))
    for key, (feeling, label) in zip(_SIGNS, FEELINGS.items(), strict=True)
)
_ADD_PLAYER = Control(
    say("Add a player on this device"),
    c.AddPlayer(""),
    keys=("a",),
    help=say("You pass it around, and secrets are covered in between."),
    blank=Blank(say("Who else is playing on this device?"), NAME_CELLS, "name"),
)
_END = Control(
    say("End the game"),
    c.EndGame(),
    confirmation=Confirmation(say("End this game with no winner?"), say("Yes, end it")),
)
_CLOSING = Confirmation(
    say(
        "You are the last player here. If you leave, this table closes, "
        "with its options and all that was brought to it."
    ),
    say("Yes, close the table"),
)


def _keyed(label: Words, command: c.Command, key: str, verb: Words | None = None) -> Control:
    return Control(label, command, keys=(key,), verb=verb)


class TableMenus:
    """The controls as the table stands now."""

    def __init__(self, session: Session) -> None:
        if not session.at_table:
            raise Refusal(say("You are not at a table."))
        self._session, self._at_table = session, session.at_table
        self._record, self.table = self._at_table.table.record, self._at_table.view()
        self.settings = SettingMenus(session, self.table, self._record)

    # The two menus

    def waiting_room(self) -> list[Entry]:
        """It shows the few choices that matter, and has the rest behind one row."""
        name, company = list[Entry](), list[Entry]()
        if self.table.seat is not None:
            name += self._allowed(replace(preferences.rename(self._session), detail=None))
            company += [*self._allowed(_ADD_PLAYER), *self._companions()]
        brought = self.contributions()
        label, about = say("More settings"), say("The turn timer, who gets in, and finer rules.")
        more = Submenu(label, label, (*self.settings.others(), *self._own_seat()), help=about)
        if not self.table.hosting:  # For an invited guest, this is the first screen.
            language = preferences.own_language(self._session)
            return [*name, *company, *brought, language, *self.settings.leading(), more]
        start = Control(say("Start the game"), c.Start(), keys=("s",), weight="main")
        people = self._people(say("Seating and players"))
        settings = self.settings.leading()
        company[:0] = self.settings.for_a_shared_screen() if self._at_table.companions else ()
        return [start, self._bots(), *company, *settings, more, people, *name, *brought]

    def any_time(self) -> list[Entry]:
        table, found = self.table, list[Entry]()
        if table.claiming:
            found.append(questions.rejoin_at(table.code, say("Give my rejoin code")))
            found.append(questions.rename_at(table.code, say("Choose another name")))
        elif table.seat is None and not (table.latecomer or table.hosting):
            label = say("Take a seat in the next game") if table.match else say("Take a seat")
            found += self._allowed(_keyed(label, c.Join(table.code), "f"))
        found += (replace(x, keys=()) for knock in self.knocks() for x in knock.answers)
        if table.match:
            found += self._allowed_in(table.game.side_controls(table.match))
            found += self.contributions()
        if table.hosting:
            found += filter(None, [self.going_on()])
            found += [self._people(say("Players")), *self.settings.of_the_table()]
            found += [
                *(self._own_seat() if table.match else ()),
                *self.pausing(),
                *self._allowed(_END),
            ]
        found += self._companions() if table.match else ()
        return [*found, *preferences.switching_back(self._session), self.leaving()]

    # What calls for attention

    def knocks(self) -> list[Knock]:
        """For the host: who asks for someone's seat, and who could join the game in progress."""
        of_the_group = GroupMenus(self._session).knocks() if self._session.in_group else []
        if not (self.table.hosting and self.table.watchers):
            return of_the_group
        seats = {holder.name: seat for seat, holder in enumerate(self.table.seats)}
        watchers = self._at_table.table.watchers
        found = [self._claim(x.label, seats[x.claims]) for x in watchers if x.claims in seats]
        for name in self.table.watchers:
            label, verb = say("Let {name} in", name=name), say_in("key", "let them in")
            answers = (_keyed(label, c.Admit(name), "y", verb),)
            found.append(Knock(say("{name} is waiting for a seat.", name=name), answers))
        return [*(each for each in found if self._allowed(each.answers[0])), *of_the_group]

    def _claim(self, watcher: str, seat: int) -> Knock:
        name = self.table.seats[seat].name
        yes = Control(
            say("Give {name} their seat", name=name),
            c.GiveSeat(seat, watcher, name),
            keys=("y",),
            verb=say_in("key", "give the seat"),
            confirmation=self._before_giving(seat),
        )
        label = say("No, keep it for {name}", name=name)
        no = _keyed(label, c.RefuseSeat(watcher), "n", say_in("key", "say no"))
        question = say("Someone says that they are {name}, and asks for their seat.", name=name)
        if not self.table.seats[seat].away:
            question = say("Someone asks for the seat of {name}, who is here.", name=name)
        return Knock(question, (yes, no))

    def _before_giving(self, seat: int) -> Confirmation | None:
        if (holder := self.table.seats[seat]).away:
            return None
        question = say(
            "{name} is still here. Send them out, and give their seat and its secrets away?",
            name=holder.name,
        )
        return Confirmation(question, say("Yes, give it away"))

    def going_back(self) -> list[Control]:
        back = say_in("key", "last player changes their mind")
        return self._allowed(
            _keyed(say("The last player changes their mind"), c.GoBack(), "backspace", back),
            _keyed(
                say("Never mind"), c.GoBack(back=False), "backspace", say_in("key", "never mind")
            ),
        )

    def hurrying(self, *, idle: bool) -> list[Control]:
        finish = _keyed(say("Finish the game"), c.Finish(), "g", say_in("key", "finish the game"))
        hurry = _keyed(say("Hurry"), c.Hurry(), "space", say_in("key", "hurry"))
        return self._allowed(finish, hurry) if idle else self._allowed(finish)

    def suggested_by_the_game(self) -> list[Control]:
        match = self.table.match
        return self._allowed(*self.table.game.urgent_controls(match)) if match else []

    def skipping_the_absent(self) -> list[Control]:
        table, verb = self.table, say_in("key", "skip who is away")
        for seat in (seat for seat in table.waiting if table.seats[seat].missing):
            label = say("Go on without {who}", who=table.names[seat])
            return self._allowed(_keyed(label, c.Skip(seat, table.seats[seat].name), "g", verb))
        return []

    def going_on(self) -> Control | None:
        """For the host, one press that goes on without all who are slow."""
        slow = slow_seats(self._at_table.table, self._at_table.visit) if self.table.hosting else ()
        if not slow:
            return None
        label = say_count(
            "Go on without {count} player", "Go on without {count} players", len(slow)
        )
        if len(slow) == 1:
            label = say("Go on without {who}", who=self.table.names[slow[0]])
        return _keyed(label, c.SkipSlow(slow), "g")

    def pausing(self) -> list[Control]:
        return self._allowed(
            _keyed(say("Pause the game"), c.Pause(), "p"),
            _keyed(say("Resume the game"), c.Pause(paused=False), "p", say_in("key", "resume")),
        )

    def after_a_game(self) -> list[Control]:
        if not self.table.hosting:
            return []
        rematch = _keyed(say("Start a rematch"), c.Start(), "s", say_in("key", "rematch"))
        label, verb = say("Change game or options"), say_in("key", "change game")
        return [replace(rematch, weight="main"), _keyed(label, c.Reopen(), "c", verb)]

    # Pieces of the menus

    def getting_ready(self) -> list[Control]:
        match = self.table.match
        if not match or not (match.early_moves or match.late_moves or match.readied):
            return []
        describe = self.table.game.presenter(match).steps_of
        controls = [
            Control(say("Get ready: {move}", move=describe(each)[0]), c.GetReady.of(each))
            for each in (*match.early_moves, *match.late_moves)
            if each != match.readied
        ]
        return controls + self._allowed(Control(say("Not ready after all"), c.GetReady()))

    def contributions(self) -> list[Entry]:
        """Bringing something to the table, and what was brought that they may remove."""
        at_table, record, game = self._at_table, self._record, self.table.game
        if not (isinstance(game, HasPictures) and (record.sharing or record.brought)):
            return []
        blank = Blank(game.what_to_ask, QUESTION_CELLS, "text")
        question = Control(say("Add a question"), c.AddQuestion(""), blank=blank)
        adding = list[Entry](self._allowed(question))
        own = [x for x in record.brought if x.player == at_table.visit.player and not x.photo]
        adding += (pictures_for(at_table, latest, say("Its pictures")) for latest in own[-1:])
        return [*adding, brought_along(at_table)] if record.brought else adding

    def leaving(self) -> Control:
        """The last player is asked first, unless the table has nothing to lose but a result."""
        table, record = self.table, self._record
        leave = _keyed(say("Leave the table"), c.Leave(), "q", say_in("key", "leave"))
        if table.status == "playing":
            return leave if table.seat is None else replace(leave, help=prompts.SEAT_IS_KEPT)
        own = {self._session.player.id}
        last = set(people(record)) <= own and (table.seat is not None or table.hosting)
        last = last and not table.number and not (record.host_needs_no_seat and not table.hosting)
        has_something = table.status == "waiting" or record.brought
        closes = last and has_something and not self._at_table.table.latecomers
        return replace(leave, confirmation=_CLOSING) if closes else leave

    def player(self, seat: int) -> Submenu:
        who = self.table.seats[seat].name
        removal = _keyed(say("Remove from the table"), c.Remove(seat, who), "x")
        controls = self._allowed(
            _keyed(say("Skip their move"), c.Skip(seat, who), "g"),
            _keyed(say("Let a bot play until they return"), c.HandToBot(seat, who), "b"),
            *(
                Control(
                    say("Give the seat to {name}, who is watching", name=name),
                    c.GiveSeat(seat, name, who),
                    confirmation=self._before_giving(seat),
                )
                for name in self.table.watchers
            ),
            Control(say("Move up a seat"), c.MoveSeat(seat, -1, who)),
            Control(say("Move down a seat"), c.MoveSeat(seat, 1, who)),
            replace(removal, detail=self._going_too(seat)),
        )
        name, standing = Verbatim(self.table.names[seat]), prompts.standing(self.table, seat)
        intro = None if controls else say("There is nothing to do about this seat now.")
        return Submenu(name, name, tuple(controls), standing, intro, once=True)

    def _own_seat(self) -> list[Control]:
        help = say("You keep the controls, and see only what a watcher sees.")
        giving_up = Control(say("Host without playing"), c.GiveUpSeat(), help=help)
        if self.table.status == "playing":
            question = say("A bot plays out your seat. You can take one again after this game.")
            giving_up = replace(giving_up, confirmation=Confirmation(question, giving_up.label))
        return self._allowed(giving_up, Control(say("Take a seat"), c.TakeSeat()))

    def _watcher(self, name: str) -> Submenu:
        removal = self._allowed(_keyed(say("Remove from the table"), c.RemoveWatcher(name), "x"))
        label, id = Verbatim(name), f"watcher {name}"  # A player may have the same name.
        intro = None if removal else say("You can take a seat between games.")
        return Submenu(label, label, tuple(removal), say("watching"), intro, once=True, id=id)

    def _people(self, label: Words) -> Submenu:
        watchers = map(self._watcher, self.table.watchers)
        let_back = (
            Control(say("Let {name} back", name=name), c.LetBack(name), detail=say("removed"))
            for name in dict.fromkeys(ban.name for ban in self._record.bans)
        )
        seated = map(self.player, range(len(self.table.seats)))
        about = say("Change the order of the seats, or remove someone.")
        return Submenu(label, say("Players"), (*seated, *watchers, *let_back), help=about, key="w")

    def _going_too(self, seat: int) -> Words | None:
        holders = self._record.seats
        others = [m.name for m in holders if m.is_a_companion and m.player == holders[seat].id]
        return say("with {others}", others=joined(", ", others)) if others else None

    def _companions(self) -> list[Entry]:
        """Each player whom they added: a language, and for someone who does not host, removal."""
        removals = (
            _keyed(say("Remove {name} from this device", name=x.name), c.Remove(seat, x.name), "x")
            for seat, x in self._at_table.companions.items()
            if not self.table.hosting
        )
        return [*self._allowed(*removals), *preferences.companions_languages(self._session)]

    def _bots(self) -> Submenu:
        seated = [holder.bot for holder in self._record.seats]
        characters = sorted(self.table.game.characters, key=lambda each: seated.count(each.name))
        bots = tuple(
            Control(Verbatim(x.name), c.AddBot(x.name), detail=x.about) for x in characters
        )
        any_bot = Control(say("Add a bot"), c.AddBot())
        intro = say("Bots are marked with a {mark}.", mark=BOT_MARK)
        title = say("Choose a bot")
        about = say("A computer player, for when you are too few.")
        return Submenu(
            any_bot.label, title, bots, intro=intro, quick=any_bot, once=True, help=about, key="b"
        )

    def _allowed(self, *controls: Control) -> list[Control]:
        return [each for each in controls if self._session.allows(each.request)]

    def _allowed_in(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if not isinstance(entry, Submenu):
                yield from self._allowed(entry) if isinstance(entry, Control) else [entry]
            elif inner := tuple(self._allowed_in(entry.entries)):
                yield replace(entry, entries=inner)
