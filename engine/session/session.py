"""One session, whatever it looks like at the other end. `do` and `act` are its only way in.

Each command is planned first, which changes nothing and says why if it is not allowed. So what is
offered and what is accepted are one rule. An effect can still be refused for its text, for its
rate, or by a full disk, and then too nothing has changed.
"""

import dataclasses
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from gamenight.engine.art.art import Jpeg
from gamenight.engine.game.codec import SideAction
from gamenight.engine.game.game import check_options, find_game
from gamenight.engine.group import membership
from gamenight.engine.group.group import Group
from gamenight.engine.group.record import as_an_invitation
from gamenight.engine.lobby import Lobby, OpenTable
from gamenight.engine.session import classroom, hosting, sharing
from gamenight.engine.session import commands as c
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.commands import Effect
from gamenight.engine.session.group_arrivals import GroupArrivals
from gamenight.engine.session.in_group import InGroup
from gamenight.engine.session.mover_first import MoverFirst
from gamenight.engine.session.replay import Replay
from gamenight.engine.session.view import Listing, TableView, listing
from gamenight.engine.table import arrival, seating
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.table.player import LOCAL, Player
from gamenight.engine.table.record import Attendance, Profile, Record, SeatHolder
from gamenight.engine.table.table import Table, Visit
from gamenight.engine.words import languages
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean

EARLIER_PLAYERS = 5
_NO_TABLE = Record("", "", "", {}, (), "")


class NameNeeded(Refusal):
    """They are about to sit down under a name that they did not give."""

    def __init__(self, command: c.Join | c.New | c.JoinGroup) -> None:
        super().__init__(say("Give your name first."))
        self.command = command


class Session:
    """It is at one table at a time, with a seat for each person who shares it."""

    def __init__(
        self,
        lobby: Lobby,
        player: Player,
        user: str,
        address: str = "",
        asked_for: Language | None = None,
        *,
        invited: bool = False,
    ) -> None:
        """`asked_for` is the language of their shell or their browser.

        They are `invited` if they came by password, by listed key or by the server's invitation.
        """
        self._lobby, self._user, self._address, self._invited = lobby, user, address, invited
        self.services, self._journal = lobby.services, lobby.services.journal
        self.games, self.clock = lobby.services.games, lobby.services.clock
        self._usual_language = asked_for or lobby.services.language
        self._hosts_language: Language | None = None
        self._begin_as(player)
        self.earlier_players: tuple[Player, ...] = ()
        """Who this device was before each rejoin code that was given on it, the latest last."""
        self.at_table: AtTable | None = None
        self._groups = GroupArrivals(self, lobby, address)
        self._on_change: Callable[[], None] = _ignore
        self._on_dismissal: Callable[[Words], None] = _ignore

    def _begin_as(self, player: Player) -> None:
        self.player = player
        saved = self._journal.profile(player.id) or Profile()
        language = languages.chosen(saved.language) or self._usual_language
        self.profile = replace(
            saved, name=saved.name or seating.suggested_name(self._user, language)
        )
        self.is_named = bool(saved.name) or seating.will_do_as_a_name(self._user)
        """Whether their name is one that they gave."""

    def subscribe(
        self, on_change: Callable[[], None], on_dismissal: Callable[[Words], None]
    ) -> None:
        """Be told when the table changes, or the list of tables while at none.

        Note a change and return: ask for the view when you are ready. A dismissal comes with its
        reason, when the session is sent back to the lobby by something other than itself.
        """
        self._on_change, self._on_dismissal = on_change, on_dismissal
        self._lobby.subscribers.add(self._list_changed)

    def disconnect(self) -> None:
        """The session is gone. Seats are kept."""
        self._lobby.subscribers.discard(self._list_changed)
        self._on_change = self._on_dismissal = _ignore
        self._groups.quit(on_purpose=False)
        self.step_away()

    # What it is shown

    @property
    def language(self) -> Language:
        """A shared device follows whoever's move it is, and a TV the host unless it has chosen."""
        if not (at_table := self.at_table):
            return self._own_language
        if at_table.visit.tv:
            hosts = (x.language for x in at_table.table.present if at_table.table.is_hosted_by(x))
            self._hosts_language = next(hosts, self._hosts_language)  # Their phone may be locked.
            chosen = languages.chosen(self.profile.language)
            return chosen or self._hosts_language or self._usual_language
        return languages.chosen(at_table.readers_language) or self._own_language

    @property
    def _own_language(self) -> Language:
        return languages.chosen(self.profile.language) or self._usual_language

    @property
    def invitation(self) -> Invitation | None:
        return self._lobby.invitation

    @property
    def is_invited(self) -> bool:
        """Whether the tables that they open may play the content that the server's owner added."""
        way_in = self.invitation
        return self._invited or self.player == LOCAL or not way_in or way_in.is_local

    @property
    def lacks_a_code(self) -> bool:
        """Whether they have most likely come for a table that their lobby does not show."""
        if not self.invitation or self.player == LOCAL or self.tables() or self.groups():
            return False
        return not self.is_invited or any(table.present for table in self._lobby)

    @property
    def rejoin_code(self) -> str:
        return self.player.rejoin_code or self._lobby.lent_code(self.player.id)

    def view(self) -> TableView | None:
        return self.at_table.view() if self.at_table else None

    def tables(self) -> list[Listing]:
        """Their own tables, latest first, and then their groups' and those that are listed."""
        of_groups = [table for group in self.groups() for table in group.tables]
        seated_at = self._lobby.tables_of(self.player.id)
        mine = [x for x in seated_at if not x.record.number or x in of_groups]
        shared = [x for x in of_groups if not x.record.number]
        others = (x for x in self._lobby if (x.is_public or x in shared) and x not in mine)
        return [listing(table, table in mine) for table in (*mine, *others)]

    @property
    def in_group(self) -> InGroup | None:
        """The group whose screen it shows, or whose table it is at."""
        return self._groups.current

    def groups(self) -> list[Group]:
        return self._lobby.groups.of(self.player.id)

    def group_with(self, invitation: str) -> Group:
        return self._lobby.groups.find(invitation)

    def is_there_already(self, code: str, *, watching: bool) -> bool:
        """Whether coming to that table would take over from another session of theirs."""
        there = (x for table in self._lobby if table.record.code == code for x in table.present)
        player = self.player.id
        return any((x.player, x.watching, x.tv) == (player, watching, False) for x in there)

    def claims_to_answer(self) -> dict[str, list[str]]:
        """The names whose seats are asked for, by the code of each table that they opened."""
        player = self.player.id
        owned = (x for x in self._lobby.tables_of(player) if x.record.host == player)
        found = {table.record.code: arrival.claims_for_the_owner(table) for table in owned}
        return {code: names for code, names in found.items() if names}

    def history(self) -> list[Attendance]:
        return self._journal.history(self.player.id)

    def history_of(self, rejoin_code: str) -> list[Attendance]:
        """A guest's, without taking their seat from wherever they are."""
        return self._journal.history(self._guest(rejoin_code).id)

    def replay(self, match: str) -> Replay:
        """A finished game that they played in or watched, as they saw it."""
        seen, moves = self._attendance(match), self._journal.moves(match)
        seat = seen.seats[0] if len(seen.seats) == 1 else None
        return Replay(self.games, seen.summary, moves, self._journal.photo, seat)

    def name_behind(self, rejoin_code: str) -> str | None:
        """That of whoever was given this code, unless it is their own."""
        if (player := self._guest(rejoin_code).id) == self.player.id:
            return None
        return self._name_of(player) or seating.suggested_name("", self.language)

    def _name_of(self, player: str) -> str:
        """The one that they gave, or else the one on a seat of theirs."""
        holders = (x for table in self._lobby.tables_of(player) for x in table.record.seats)
        saved = self._journal.profile(player) or Profile()
        members = (x.record.member(player) for x in self._lobby.groups.of(player))
        names = (*(x.name for x in holders if x.id == player), *(x.name for x in members if x), "")
        return saved.name or names[0]

    def _attendance(self, match: str) -> Attendance:
        for seen in self.history():
            if seen.summary.id == match:
                return seen
        raise Refusal(say("That game is not in your history."))

    # What it may do

    def act(self, action: object) -> None:
        """Make a move in the game."""
        self._at_a_table().act(action)

    def do(self, command: c.Command | SideAction) -> None:
        if isinstance(command, c.Join) and (invitation := as_an_invitation(command.table)):
            command = c.JoinGroup(invitation, command.name)
        if not self.is_named and isinstance(command, c.Join | c.New | c.JoinGroup):
            self._check_for_a_name(command)
        self._plan(command)()

    def check_table(self, code: str) -> None:
        """Raises `Refusal` if no table has that code, which counts as a wrong guess."""
        self._lobby.find(code, self.player.id, self._address)

    def check_photo(self) -> None:
        """Raises `Refusal` if they cannot bring one to their table now."""
        sharing.check_room(self._at_a_table(), photo=True)

    def add_photo(self, photo: Jpeg, caption: str) -> None:
        sharing.add_photo(self._at_a_table(), photo, caption)

    def allows(self, command: c.Command | SideAction) -> bool:
        with suppress(Refusal):
            self._plan(command)
            return True
        return False

    def _plan(self, command: c.Command | SideAction) -> Effect:
        match command:
            case c.QuickStart(game):
                options = find_game(self.games, game).first_game
                return partial(self._quick_start, self._plan_table(game, options, listed=False))
            case c.New(game, options, listed, name, play):
                return self._plan_table(game, options, name, listed=listed, play=play)
            case c.NewGroup(name):
                return self._groups.plan_founding(name)
            case c.JoinGroup():
                return self._groups.plan_coming(command)
            case c.OpenGroupTable():
                (in_group := self.group_that_it_is_in()).check_is_free_to_choose()
                return partial(self._open_a_table, in_group.group.with_its_settings(_NO_TABLE))
            case c.StepAway():
                self._at_a_table(), self.group_that_it_is_in()
                return partial(self.go_back, from_the_group=False)
            case c.CloseGroup():
                self.group_that_it_is_in()
                return partial(self.go_back, from_the_group=True)
            case _ if isinstance(command, c.InAGroup):
                return self.group_that_it_is_in().plan(command)
            case _ if isinstance(command, c.ForAClass):
                return classroom.plan(self.group_that_it_is_in(), command, self._address)
            case c.Join(code, rejoin, name):
                guest = None if rejoin is None else self._guest(rejoin)
                return self._plan_arrival(code, guest or self.player, name)
            case c.ClaimSeat(code, name):
                return self._plan_arrival(code, self.player, name, watching=True, claiming=True)
            case c.Watch(code, name, tv):
                return self._plan_arrival(code, self.player, name, watching=True, tv=tv)
            case c.Rejoin(code):
                guest = self._guest(code)
                if (asked_for := self._groups.asked_for) and asked_for.record.member(guest.id):
                    return partial(self._become_a_member, guest, asked_for)
                if theirs := self._lobby.tables_of(guest.id):
                    return self._plan_arrival(theirs[0].record.code, guest)
                if watched := self._lobby.last_watched_by(guest.id):
                    return self._plan_arrival(watched.record.code, guest, watching=True)
                return partial(self._become, guest)
            case c.SwitchBack():
                if not self.earlier_players:
                    raise Refusal(say("No rejoin code was given on this device."))
                return self._switch_back
            case c.Name(name):
                if self.in_group and self.in_group.member:
                    self.in_group.check_is_free_to_choose()
                return partial(self._rename, name)
            case c.SetPreferences(changes):
                return partial(self._set_preferences, _with_preferences(self.profile, changes))
            case c.EraseHistory():
                return partial(self._lobby.erase_history, self.player.id)
            case c.EraseGame(match):
                self._attendance(match)
                return partial(self._lobby.erase_game, self.player.id, match)
            case c.Leave():
                return partial(self._leave, self._at_a_table())
            case c.SetAddress(address):
                return self._plan_address(address)
            case _ if isinstance(command, c.Sharing):
                return sharing.plan(self._at_a_table(), command)
            case _ if isinstance(command, c.AtTable | SideAction):
                return self._at_a_table().plan(command)
            case _:
                at_table = self._at_a_table()
                return hosting.plan(at_table.table, at_table.visit, command)

    def _at_a_table(self) -> AtTable:
        if not self.at_table:
            raise Refusal(say("You are not at a table. Open one or join one first."))
        return self.at_table

    def group_that_it_is_in(self) -> InGroup:
        if not self.in_group:
            raise Refusal(say("You are not in a group. Start one or join one first."))
        return self.in_group

    # Coming and going

    def _plan_table(
        self,
        key: str,
        options: Mapping[str, object],
        new_name: str | None = None,
        *,
        listed: bool,
        play: bool = True,
    ) -> Effect:
        invited = self.is_invited
        check_options(self.services.game(key, with_owners_content=invited), options)
        name = None if new_name is None else seating.valid_name(new_name)
        record = replace(_NO_TABLE, game=key, options=dict(options), listed=listed)
        record = replace(record, has_owners_content=invited, host_needs_no_seat=not play)
        return partial(self._open_a_table, record, name)

    def _open_a_table(self, record: Record, new_name: str | None = None) -> None:
        player, name = self.player.id, new_name or self._name_at(record) or self.profile.name
        self._lobby.count_an_opening(player, self._address)
        host = SeatHolder(player, name, player, marks=self.player.marks)
        record = replace(record, host=player, seats=() if record.host_needs_no_seat else (host,))
        self.do(c.Join(self._lobby.open(record, self._address).record.code, name=new_name))

    def _name_at(self, record: Record, player: Player | None = None) -> str | None:
        """At a group's table, a member has the name that the group knows them by."""
        group = self._lobby.groups.get(record.group)
        member = group.record.member((player or self.player).id) if group else None
        return member.name if member else None

    def _quick_start(self, open_table: Effect) -> None:
        open_table()
        (at_table := self._at_a_table()).wants_hints = True
        if at_table.table.game.starts_brisk:
            self.do(c.SetBrisk())
        game = at_table.table.game
        for _ in range(min(max(game.first_game_bots, game.seats[0] - 1), game.seats[-1] - 1)):
            self.do(c.AddBot())
        self.do(c.Start())

    def _plan_arrival(
        self,
        code: str,
        player: Player,
        new_name: str | None = None,
        *,
        watching: bool = False,
        claiming: bool = False,
        tv: bool = False,
    ) -> Effect:
        opened = self._lobby.find(code, player.id, self._address)
        profile = self._profile_of(player)
        if new_name is not None:
            profile = replace(profile, name=seating.valid_name(new_name))
        news = (self.changed, self.dismissed)
        name = (new_name is None and self._name_at(opened.table.record, player)) or profile.name
        visit = Visit(player.id, name, watching, *news, player.marks)
        visit.address = self._address
        if tv:
            visit.name, visit.tv = "TV", True
        group = self._lobby.groups.get(opened.table.record.group)
        leads = bool(group and group.leads(player.id) and not watching)
        welcome = arrival.admit(opened.table, visit, leads=leads)
        record = welcome.record
        if claiming:
            holder = arrival.claimable(record, profile.name)
            if not holder or any(each.player == player.id for each in record.seats):
                raise Refusal(
                    say(
                        "There is no seat for {name} to claim here. Join instead.",
                        name=profile.name,
                    )
                )
            visit.claims = holder.name
        elif watching and not tv:
            visit.claims = arrival.open_claim(record, player.id)
        gave_a_name = new_name is not None
        return partial(self._arrive, opened, visit, welcome, player, profile, gave_a_name)

    def _arrive(
        self,
        opened: OpenTable,
        visit: Visit,
        welcome: arrival.Welcome,
        player: Player,
        profile: Profile,
        gave_a_name: bool,
    ) -> None:
        before = self.at_table, self.player, self.profile
        self.player, self.profile = player, profile
        visit.language = self._own_language
        self.at_table = AtTable(
            opened, visit, partial(self._lobby.talk.take, player.id, self._address)
        )
        try:
            opened.table.enter(visit, *welcome, before[0].visit if before[0] else None)
        except Refusal:
            self.at_table, self.player, self.profile = before
            raise
        if before[0]:
            before[0].drop()
        self._note_having_been(before[1])
        self._groups.follow_the_table()
        if gave_a_name:
            self._save_profile(profile)

    def _plan_address(self, address: str) -> Effect:
        invitation, table = self.invitation, self._at_a_table().table
        if self.player != LOCAL or not invitation:
            raise Refusal(
                say("Only the player at the server's own terminal can choose its address.")
            )
        if address == invitation.address or address not in invitation.addresses:
            raise Refusal(
                say("Choose another of {addresses}.", addresses=", ".join(invitation.addresses))
            )

        def choose() -> None:
            self._lobby.invitation = dataclasses.replace(invitation, address=address)
            table.visits_changed()

        return choose

    def _leave(self, at_table: AtTable) -> None:
        self.at_table = None
        at_table.leave()
        self._on_change()

    def step_away(self) -> None:
        """Go to the lobby. Seats are kept."""
        at_table, self.at_table = self.at_table, None
        if at_table:
            at_table.drop()

    def go_back(self, *, from_the_group: bool) -> None:
        """From a table to its group or the lobby, or from both to the lobby. Seats are kept."""
        if from_the_group:
            self._groups.quit()
        self.step_away()
        self._on_change()

    def go_to(self, table: Table, *, tv: bool = False) -> None:
        """For its group. If that table will not have them, they stay, and are told why."""
        self._lobby.invite(table.record.code, self.player.id)
        try:
            self._plan_arrival(table.record.code, self.player, watching=tv, tv=tv)()
        except Refusal as refusal:
            self._on_dismissal(refusal.words)

    # Who they are

    def _guest(self, rejoin_code: str) -> Player:
        return self._lobby.guest(rejoin_code, self.player.id, self._address)

    def _become(self, player: Player) -> None:
        self._groups.quit()
        self.step_away()
        before = self.player
        self.player, self.profile = player, self._profile_of(player)
        self._note_having_been(before)
        self._on_change()

    def _become_a_member(self, player: Player, group: Group) -> None:
        self._become(player)
        self.do(c.JoinGroup(group.record.invitation))

    def _note_having_been(self, before: Player) -> None:
        if before.id != self.player.id:
            self.earlier_players = (*self.earlier_players, before)[-EARLIER_PLAYERS:]

    def _switch_back(self) -> None:
        self._groups.quit()
        self.step_away()
        self._begin_as(self.earlier_players[-1])
        self.earlier_players = self.earlier_players[:-1]
        self._on_change()

    def _profile_of(self, player: Player) -> Profile:
        if player == self.player:
            return self.profile
        saved = self._journal.profile(player.id) or self.profile
        return replace(saved, name=self._name_of(player.id) or self.profile.name)

    def _check_for_a_name(self, command: c.Join | c.New | c.JoinGroup) -> None:
        """Whoever goes back to a seat or to a group has the name that it knows them by."""
        if isinstance(command, c.JoinGroup) and (
            command.tv or self.group_with(command.invitation).record.member(self.player.id)
        ):
            return
        if isinstance(command, c.Join):
            own = (table.record.code for table in self._lobby.tables_of(self.player.id))
            if command.rejoin is not None or command.table.strip().upper() in own or self.in_group:
                return
        if command.name is None:
            if isinstance(command, c.Join):
                self.check_table(command.table)
            raise NameNeeded(command)

    def _rename(self, name: str) -> None:
        name = seating.valid_name(name)
        if (in_group := self.in_group) and (member := in_group.member):
            membership.rename(in_group.group, member, name)
        elif self.at_table:
            self.at_table.rename(name)
        else:
            self._rename_in_waiting_rooms(name)
        self.take_the_name(name)

    def _rename_in_waiting_rooms(self, name: str) -> None:
        """A seat that they stepped away from follows, unless the name is taken there."""
        for table in self._lobby.tables_of(self.player.id):
            record = table.record
            own = [seat for seat, holder in enumerate(record.seats) if holder.id == self.player.id]
            if own and table.status == "waiting" and not record.group:
                with suppress(seating.NameTaken):
                    table.save(seating.rename(record, own[0], name))

    def take_the_name(self, name: str) -> None:
        self._save_profile(replace(self.profile, name=name))

    def _set_preferences(self, profile: Profile) -> None:
        self._save_profile(profile, is_named=self.is_named)
        if self.at_table and self.at_table.visit.language is not self._own_language:
            self.at_table.visit.language = self._own_language
            self.at_table.table.visits_changed()

    def _save_profile(self, profile: Profile, *, is_named: bool = True) -> None:
        self.profile, self.is_named = profile, is_named
        with suppress(Refusal):  # It still holds for this session.
            stored = profile if is_named else replace(profile, name="")
            self._journal.save_profile(self.player.id, stored)

    # News

    def changed(self) -> None:
        if self.at_table and self.at_table.table.record.group and not self.in_group:
            self._groups.follow_the_table()  # The host has just made a group of it.
        MoverFirst.tell(self, lambda: self._on_change())  # By then it may have disconnected.

    def dismissed(self, why: Words) -> None:
        self.at_table = None
        self._on_dismissal(why)
        self._on_change()

    def _list_changed(self) -> None:
        if not (self.at_table or self.in_group):
            self._on_change()


def _ignore(*_: object) -> None: ...


def _with_preferences(profile: Profile, changes: Mapping[str, object]) -> Profile:
    known = [name for name in Profile.__struct_fields__ if name != "name"]
    if not changes.keys() <= set(known):
        raise Refusal(say("The preferences are {known}.", known=", ".join(known)))
    try:
        changed = msgspec.convert({**asdict(profile), **changes}, Profile)
    except msgspec.ValidationError as error:
        raise Refusal(
            say("That is not a preference: {error}", error=clean(str(error))[:200])
        ) from None
    if "language" in changes:
        languages.check_choice(changed.language)
    return changed
