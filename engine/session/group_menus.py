"""What a session is offered in a group. What cannot be used now is left out."""

from collections.abc import Iterator

from msgspec.structs import replace

from gamenight.engine.game.controls import (
    Blank,
    Choices,
    Confirmation,
    Control,
    Entry,
    Open,
    Submenu,
)
from gamenight.engine.game.game import read_options
from gamenight.engine.game.scene import Medium
from gamenight.engine.game.settings import OFF_OR_ON
from gamenight.engine.group.record import Member, OnTheTv
from gamenight.engine.group.results import ALL_TIME
from gamenight.engine.session import classroom, preferences, ways_in
from gamenight.engine.session import commands as c
from gamenight.engine.session.hosting import TIMERS
from gamenight.engine.session.in_group import TABLE_SIZES
from gamenight.engine.session.questions import REJOIN_CODE
from gamenight.engine.session.screen import Knock
from gamenight.engine.session.session import Session
from gamenight.engine.table.table import Table
from gamenight.engine.words.fields import GROUP_NAME_CELLS, NAME_CELLS
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count, say_in

_ITS_NAME = Blank(say("What is the group called?"), GROUP_NAME_CELLS, "name")
_ABOUT = say("One link for every week, with standings. For a family, a team or a class.")
NEW_GROUP = Control(
    say("Start a group"),
    c.NewGroup(""),
    keys=("a",),
    detail=say("meet every week"),
    help=_ABOUT,
    blank=_ITS_NAME,
)
KEEP_AS_A_GROUP = replace(NEW_GROUP, label=say("Make this table a group"), keys=())
STANDINGS = Control(say("Standings"), Open("standings"), keys=("d",))
KNOWING = Control(say("Who knows whom"), Open("knowing"))
DILEMMAS = Control(say("How we chose"), Open("dilemmas"), keys=("v",))
CONTENT = Control(say("Our own questions, photos and cards"), Open("content"), keys=("a",))
RESULTS = Control(say("Results for a spreadsheet"), Open("results"))
MEMBERS = Control(say("Members"), Open("members"), keys=("w",))
INVITE = Control(say("Invite friends"), Open("invite"), keys=("i",))


def name_of(table: Table) -> Words:
    record = table.record
    return say("Table {code}", code=record.number or record.code)


def _asking(label: Words, command: c.Command, question: Words, key: str = "") -> Control:
    return Control(label, command, keys=tuple(key), confirmation=Confirmation(question, label))


_END_ALL = _asking(
    say("End all"), c.EndAll(), say("End every game now? The choices so far are kept."), "x"
)


class GroupMenus:
    def __init__(self, session: Session) -> None:
        assert session.in_group
        self._session, self._in_group = session, session.in_group
        self._group, self._record = self._in_group.group, self._in_group.group.record

    # What calls for attention

    def next_steps(self) -> list[Control]:
        """The likeliest comes first."""
        group = self._group
        if not self._in_group.member:
            return []
        steps = [
            *(self._as_a_leader() if group.class_tables or group.record.only_leaders_open else ()),
            *self._to_a_table(),
        ]
        return [replace(each, weight="main") for each in steps[:1]] + steps[1:]

    def _to_a_table(self) -> list[Control]:
        group = self._group
        if own := group.table_of(self._session.player.id):
            return [Control(say("Go to your table"), c.Join(own.record.code), keys=("r",))]
        if group.class_tables:
            return []
        if table := group.open_table:
            return [Control(say("Join the table"), c.Join(table.record.code), keys=("f",))]
        opening = Control(
            say("Open a table"), c.OpenGroupTable(), keys=("o",), detail=group.game.name
        )
        return self._allowed(opening)

    def _as_a_leader(self) -> list[Control]:
        if not self._group.class_tables:
            return self._allowed(self._seating())
        tables, start = (
            self._group.class_tables,
            Control(say("Start all"), c.StartAll(), keys=("s",)),
        )
        if any(each.status == "playing" for each in tables):
            return self._allowed(
                Control(say("Resume all"), c.PauseAll(paused=False), keys=("p",)),
                Control(say("Pause all"), c.PauseAll(), keys=("p",)),
                _END_ALL,
                replace(start, label=say("Start the idle tables")),
            )
        have_played = any(each.match or each.record.ended_by_the_host for each in tables)
        if not (have_played and self._group.results.has_dilemmas):
            return self._allowed(start)
        question = say("New games replace the charts of how you chose. The results keep both.")
        return self._allowed(
            DILEMMAS, replace(start, confirmation=Confirmation(question, start.label))
        )

    def _placing(self, label: Words, member: Member, number: int | None = None) -> list[Control]:
        if not (allowed := self._allowed(Control(label, c.PlaceMember(member.name, number)))):
            return []
        table = classroom.table_for(self._group, member, number)
        if classroom.can_be_joined(table) or not self._session.allows(c.EndAll()):
            return allowed
        question = say("It is too late to join that game. {name} will watch.", name=member.name)
        return [replace(allowed[0], confirmation=Confirmation(question, label))]

    def _seating(self) -> Control:
        group = self._group
        count = say_count("{count} player", "{count} players", len(group.to_be_seated))
        label = say("Seat everyone afresh") if group.class_tables else say("Seat everyone")
        help = say("At even tables, drawn by lot. You lead them all from here.")
        return Control(label, c.SeatEveryone(group.game.key), detail=count, help=help)

    def knocks(self) -> list[Knock]:
        """For a leader: who asks to be let back, and who has come too late for a table."""
        if not self._in_group.is_leader:
            return []
        here, found = {each.name for each in self._group.here}, []
        for name in (each.claims for each in self._group.present if each.claims):
            question = say("Someone says that they are {name}, on a new device.", name=name)
            yes = Control(
                say("Let {name} back", name=name),
                c.LetMemberBack(name),
                keys=("y",),
                verb=say_in("key", "let them in"),
            )
            if name in here or self._group.leads(self._record.called(name).player):
                warning = say(
                    "They take the place of {name}, who may still be using it.", name=name
                )
                yes = replace(yes, confirmation=Confirmation(warning, yes.label))
            no = Control(
                say("No, keep it for {name}", name=name),
                c.LetMemberBack(name, let=False),
                keys=("n",),
                verb=say_in("key", "say no"),
            )
            found.append(Knock(question, (yes, no)))
        for late in classroom.without_a_table(self._group)[:1]:
            label, verb = say("Give {name} a table", name=late.name), say_in("key", "let them in")
            question = say("{name} is waiting for a seat.", name=late.name)
            for place in self._placing(label, late):
                found.append(Knock(question, (replace(place, keys=("y",), verb=verb),)))
        return [each for each in found if self._allowed(each.answers[0])]

    # The menu

    def menu(self, medium: Medium) -> Iterator[Entry]:
        session, group, leads = self._session, self._group, self._in_group.is_leader
        if not self._in_group.member:
            yield Control(say("Give my rejoin code"), c.Rejoin(""), keys=("r",), blank=REJOIN_CODE)
            yield preferences.own_language(session)
            return
        steps = [each.request for each in self.next_steps()]
        yield from (x for x in self._allowed(self._seating()) if x.request not in steps)
        if group.tables and (leads or not group.is_led):
            yield self._tables()
        yield from (each for each in self.looking_back() if each.request not in steps)
        yield from self._the_tv()
        if leads:
            yield from (self._playing(), CONTENT)
            yield from [] if self._record.has_played or group.class_tables else [self._who_opens()]
        elif group.is_led:
            yield Control(say("Rules"), Open("rules"), keys=("?",))
        yield from (replace(MEMBERS, detail=Verbatim(str(len(self._record.members)))), INVITE)
        if leads:
            yield self._leading()
        yield from self._allowed(replace(preferences.rename(session), keys=()))
        yield Control(ways_in.REJOIN_CODE, Open("code"))
        yield preferences.own_language(session)
        if medium.is_a_page:
            yield preferences.own_theme(session)
        question = say(
            "Leave {group}? You are then gone from its standings.", group=self._record.name
        )
        yield from self._allowed(_asking(say("Leave the group"), c.LeaveGroup(), question))

    def looking_back(self) -> Iterator[Control]:
        results = self._group.results
        yield from [DILEMMAS] if results.has_dilemmas else []
        yield from [STANDINGS] if results.standings(ALL_TIME) else []
        yield from [KNOWING] if results.knows else []

    def _tables(self) -> Submenu:
        def going_to(table: Table) -> Control:
            names = joined(", ", (each.name for each in table.record.seats))
            return Control(name_of(table), c.Join(table.record.code), detail=names)

        group = self._group
        others = (
            [Control(say("Open a table"), c.OpenGroupTable())] if not group.class_tables else []
        )
        closing = Control(say("Close all tables"), c.CloseTables())
        entries = (
            *map(going_to, group.class_tables or group.tables),
            *self._allowed(*others, _END_ALL, closing),
        )
        return Submenu(say("Tables"), say("Tables"), entries)

    def _playing(self) -> Submenu:
        game, record = self._group.game, self._record
        games = {key: each.name for key, each in self._session.games.items()}
        sizes = {
            n: Verbatim(str(n)) for n in TABLE_SIZES if n in game.seats or n == record.table_size
        }
        own = (
            setting.in_a_menu(lambda x: c.SetGroup(options=x))
            for setting in game.settings(read_options(game, self._group.options), ())
            if not any(name in game.seat_options for x in setting.choices for name in x.sets)
        )
        entries = (
            Choices.one_of(say("Game"), games, game.key, lambda x: c.SetGroup(game=x)),
            *own,
            Choices.one_of(
                say("Turn timer"), TIMERS, record.turn_seconds, lambda x: c.SetGroup(turn_seconds=x)
            ),
            Choices.one_of(
                say("Most at a table"), sizes, record.table_size, lambda x: c.SetGroup(table_size=x)
            ),
            Choices.one_of(say("Chat"), OFF_OR_ON, record.chat, lambda x: c.SetGroup(chat=x)),
            self._who_opens(),
        )
        label = say("Game and settings")
        return Submenu(label, label, entries, game.name, key="c")

    def _who_opens(self) -> Choices:
        labels = {False: say("Any member"), True: say("Leaders")}
        held = self._record.only_leaders_open
        help = say("For a class, choose Leaders. Everyone then waits for you.")
        return Choices.one_of(
            say("Who opens tables"), labels, held, lambda x: c.SetGroup(only_leaders_open=x), help
        )

    def _the_tv(self) -> Iterator[Choices]:
        group, results = self._group, self._group.results
        shows: list[tuple[OnTheTv, Words, object]] = [
            ("tables", say("Tables"), True),
            ("dilemmas", DILEMMAS.label, results.has_dilemmas),
            ("dilemmas-with-names", say("How we chose, with names"), results.has_dilemmas),
            ("standings", STANDINGS.label, results.standings(ALL_TIME)),
            ("knowing", KNOWING.label, results.knows),
        ]
        controls = (
            Control(label, c.ShowOnTv(x), chosen=x == group.on_the_tv)
            for x, label, has in shows
            if has
        )
        if len(allowed := self._allowed(*controls)) > 1 and any(each.tv for each in group.present):
            yield Choices(say("On the TV"), tuple(allowed))

    def _leading(self) -> Submenu:
        name = self._record.name
        entries = (
            RESULTS,
            Control(
                say("Rename the group"),
                c.SetGroup(name=""),
                blank=replace(_ITS_NAME, suggestion=name),
            ),
            _asking(
                say("Begin a new season"),
                c.NewSeason(),
                say("The season's standings start again. Those of all time stay."),
            ),
            _asking(
                say("Renew the invitation"),
                c.RenewInvitation(),
                say("The old link stops working. Members find the group in their lobby."),
            ),
            _asking(
                say("Erase the group"),
                c.EraseGroup(),
                say(
                    "Erase {group}, with its standings, its tables and its own content?", group=name
                ),
            ),
        )
        label = say("Results, season and more")
        return Submenu(label, label, entries)

    # Members

    def members(self) -> Iterator[Control]:
        here = self._group.here
        for member in sorted(self._record.members, key=lambda each: each.name.casefold()):
            yield Control(
                Verbatim(member.name),
                Open("member", member.number),
                detail=self.standing(member, here=member in here),
            )

    def standing(self, member: Member, *, here: bool) -> Words | None:
        table = self._group.table_of(member.player)
        marks = (
            say("leader") if member.is_leader else None,
            name_of(table) if table else None,
            None if here else say("away"),
        )
        return joined(", ", marks) if any(marks) else None

    def about(self, member: Member) -> list[Control]:
        name = member.name
        blank = Blank(say("What should {name} be called?", name=name), NAME_CELLS, "to", name)
        numbers = (each.record.number for each in self._group.class_tables)
        moves = (
            move
            for number in numbers
            for move in self._placing(say("Move to table {number}", number=number), member, number)
        )
        role = say("Take their lead away") if member.is_leader else say("Make them a leader")
        question = say(
            "Remove {name} and their results? To keep them out, renew the invitation too.",
            name=name,
        )
        return self._allowed(
            Control(say("Rename"), c.RenameMember(name, ""), blank=blank),
            *moves,
            Control(role, c.SetLeader(name, not member.is_leader)),
            _asking(say("Remove from the group"), c.RemoveMember(name), question),
        )

    def _allowed(self, *controls: Control) -> list[Control]:
        return [
            each
            for each in controls
            if isinstance(each.request, Open) or self._session.allows(each.request)
        ]
