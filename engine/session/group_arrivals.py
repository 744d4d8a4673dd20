"""How a session comes into a group, follows it from table to table, and goes."""

from typing import Protocol

from gamenight.engine.group import membership
from gamenight.engine.group.group import Group, GroupVisit
from gamenight.engine.group.record import Member
from gamenight.engine.lobby import Lobby
from gamenight.engine.session import commands as c
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.commands import Effect
from gamenight.engine.session.in_group import InGroup
from gamenight.engine.table import seating
from gamenight.engine.table.player import Player
from gamenight.engine.table.record import Profile
from gamenight.engine.table.table import Table
from gamenight.engine.words import fields
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked


class ItsSession(Protocol):
    player: Player
    profile: Profile
    is_named: bool
    at_table: AtTable | None

    @property
    def is_invited(self) -> bool: ...
    def take_the_name(self, name: str) -> None: ...
    def go_to(self, table: Table, *, tv: bool = False) -> None: ...
    def step_away(self) -> None: ...
    def changed(self) -> None: ...
    def dismissed(self, why: Words) -> None: ...


class GroupArrivals:
    def __init__(self, session: ItsSession, lobby: Lobby, address: str) -> None:
        self._session, self._lobby, self._address = session, lobby, address
        self.current: InGroup | None = None
        self.asked_for: Group | None = None
        """The last one. A member's rejoin code leads there."""

    def plan_founding(self, name: str) -> Effect:
        session, lobby, at_table = self._session, self._lobby, self._session.at_table
        table, player = at_table.table if at_table else None, session.player.id
        if not lobby.invitation:
            raise Refusal(
                say("Only this terminal can reach this table. To invite friends, use host.")
            )
        if at_table and (
            at_table.table.record.group or not at_table.table.is_owned_by(at_table.visit)
        ):
            raise Refusal(say("Only the host of a table that has no group can make it one."))
        lobby.groups.check_room(player)

        def found() -> None:
            title = checked(name, fields.GROUP_NAME)
            lobby.count_an_opening(player, self._address)
            own_name = at_table.visit.name if at_table else session.profile.name
            founder = Member(player, own_name, 1, is_leader=True)
            self._visit(lobby.groups.found(title, founder, table, invited=session.is_invited))
            session.changed()

        return found

    def plan_coming(self, command: c.JoinGroup) -> Effect:
        session, player = self._session, self._session.player.id
        group = self.asked_for = self._lobby.groups.find(command.invitation)
        name = session.profile.name if command.name is None else seating.valid_name(command.name)
        record, claims = group.record, None
        is_new = not (command.tv or record.member(player))
        if is_new and command.claim:
            claims = record.called(name).name
        elif is_new:
            record = membership.with_member(record, player, name)

        def come() -> None:
            group.save(record, to_all=False)
            if is_new and not claims:
                session.take_the_name(name)
            session.step_away()
            self._visit(group, tv=command.tv, claims=claims)
            session.changed()
            if not (claims or command.tv) and (table := _where_to(group, player, command.stay)):
                session.go_to(table)

        return come

    def quit(self, *, on_purpose: bool = True) -> None:
        in_group, self.current = self.current, None
        if in_group:
            in_group.group.drop(in_group.visit, on_purpose=on_purpose)

    def follow_the_table(self) -> None:
        """A member who is at one of a group's tables is in that group, and so is its own TV."""
        at_table = self._session.at_table
        assert at_table
        group = self._lobby.groups.get(at_table.table.record.group)
        if at_table.visit.tv and self.current and self.current.group is group:
            return
        if group and group.record.member(self._session.player.id) and not at_table.visit.tv:
            self._visit(group)
        else:
            self.quit()

    def _visit(self, group: Group, *, tv: bool = False, claims: str | None = None) -> None:
        now, player = self.current, self._session.player.id
        if now and (now.group, now.visit.player, now.visit.tv, now.visit.claims) == (
            group,
            player,
            tv,
            claims,
        ):
            return
        self.quit()
        visit = GroupVisit(player, self._changed, self._dismissed, self._session.go_to, tv, claims)
        self.current = InGroup(self._lobby, group, visit)
        group.enter(visit)

    def _changed(self, matters_at_a_table: bool) -> None:
        session, in_group = self._session, self.current
        if in_group and in_group.visit.tv:  # A table may be in the middle of a change.
            self._lobby.services.clock.later(0, self._turn_the_tv)
        elif in_group and (member := in_group.member) and not session.is_named:
            session.take_the_name(member.name)
        if matters_at_a_table or not session.at_table:
            session.changed()

    def _dismissed(self, why: Words) -> None:
        self.current = None
        self._session.step_away()
        self._session.dismissed(why)

    def _turn_the_tv(self) -> None:
        """It shows the group's one open table, and else the group's own screen."""
        session, in_group = self._session, self.current
        if not (in_group and in_group.visit.tv):
            return
        group = in_group.group
        table = group.open_table if group.on_the_tv == "tables" and not group.class_tables else None
        if table is (session.at_table.table if session.at_table else None):
            return
        if table:
            session.go_to(table, tv=True)
        else:
            session.step_away()
            session.changed()


def _where_to(group: Group, player: str, stay: bool) -> Table | None:
    own = group.table_of(player)
    if group.class_tables:
        return own
    return None if stay else own or group.open_table
