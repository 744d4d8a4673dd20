"""What a session may do in the group that it visits, and what that group's leaders may."""

from functools import partial

from msgspec.structs import replace

from gamenight.engine.game.game import check_options
from gamenight.engine.group import content, membership
from gamenight.engine.group.group import Group, GroupVisit
from gamenight.engine.group.record import GroupRecord, Member, OnTheTv, new_invitation
from gamenight.engine.lobby import Lobby
from gamenight.engine.session import commands as c
from gamenight.engine.session.commands import Effect
from gamenight.engine.session.hosting import audience_for, check_timer
from gamenight.engine.table import seating
from gamenight.engine.table.match import mended_options
from gamenight.engine.words import fields
from gamenight.engine.words.message import one_or_another, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked

TABLE_SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 15, 30)


class InGroup:
    def __init__(self, lobby: Lobby, group: Group, visit: GroupVisit) -> None:
        self.lobby, self.group, self.visit = lobby, group, visit

    @property
    def member(self) -> Member | None:
        """None for a TV, and for someone who asks to be let back."""
        return None if self.visit.tv else self.group.record.member(self.visit.player)

    @property
    def is_leader(self) -> bool:
        return bool((member := self.member) and member.is_leader)

    def check_is_a_member(self) -> Member:
        if not (member := self.member):
            raise Refusal(say("Only the group's members can do that."))
        return member

    def check_is_a_leader(self) -> None:
        if not self.is_leader:
            raise Refusal(say("Only the group's leaders can do that."))

    def check_is_free_to_choose(self) -> None:
        """In a class, what concerns everyone is left to the leaders."""
        self.check_is_a_leader() if self.group.is_led else self.check_is_a_member()

    def plan(self, command: c.InAGroup) -> Effect:
        group, record, own = self.group, self.group.record, self.check_is_a_member()
        if isinstance(command, c.LeaveGroup):
            membership.changed(record, own, None)
            return partial(membership.remove, group, own, say("You have left the group."))
        if isinstance(command, c.ShowOnTv) and command.what != "dilemmas-with-names":
            self.check_is_free_to_choose()
        else:
            self.check_is_a_leader()
        match command:
            case c.ShowOnTv(what):
                return partial(self._show_on_the_tv, what)
            case c.SetGroup():
                return partial(self._set, command, self.with_settings(command))
            case c.RenameMember(name, to):
                member = record.called(name)
                return lambda: membership.rename(group, member, seating.valid_name(to))
            case c.RemoveMember(name):
                membership.changed(record, member := record.called(name), None)
                why = say("A leader removed you from the group.")
                return partial(membership.remove, group, member, why)
            case c.SetLeader(name, leader):
                member = record.called(name)
                record = membership.changed(record, member, replace(member, is_leader=leader))
                return partial(self._set_leaders, record)
            case c.LetMemberBack(name, let):
                return self._answer_a_claim(record.called(name), let=let)
            case c.RenewInvitation():
                return self._renew_the_invitation
            case c.NewSeason():
                return partial(group.save, replace(record, season=record.season + 1))
            case c.RemoveContent(id):
                if not (going := [each for each in record.uploads if each.id == id]):
                    raise Refusal(say("That file is no longer here."))
                return partial(content.remove, group, going)
            case c.EraseGroup():
                return partial(self.lobby.groups.erase, group)

    def with_settings(self, changes: c.SetGroup) -> GroupRecord:
        record = self.group.record
        if changes.game is not None or changes.options is not None:
            game = self.group.game if changes.game is None else self.group.game_called(changes.game)
            options = mended_options(game, record.options.get(game.key, {}))[0]
            options = options | audience_for(game, record.options) | (changes.options or {})
            check_options(game, options)
            options = {k: x for k, x in options.items() if k not in game.seat_options}
            record = replace(record, game=game.key, options=record.options_with(game.key, options))
        if changes.turn_seconds is not None:
            check_timer(changes.turn_seconds)
        if changes.table_size not in (None, *TABLE_SIZES):
            raise Refusal(
                say("Choose one of {categories}.", categories=one_or_another(TABLE_SIZES))
            )
        plain = ("turn_seconds", "table_size", "chat", "only_leaders_open")
        return replace(record, **{k: x for k in plain if (x := getattr(changes, k)) is not None})

    def _set(self, changes: c.SetGroup, record: GroupRecord) -> None:
        if changes.name is not None:
            record = replace(record, name=checked(changes.name, fields.GROUP_NAME))
        self.group.save(record, to_all=changes.options is None)
        for table in self.group.tables:
            at = replace(table.record, chat_is_off=not record.chat)
            if changes.turn_seconds is not None:
                at = replace(at, turn_seconds=changes.turn_seconds)
            if at != table.record:
                table.save(at)

    def _set_leaders(self, record: GroupRecord) -> None:
        """A class's tables stay in a leader's hands."""
        self.group.save(record)
        leader = next(each.player for each in record.members if each.is_leader)
        for table in self.group.class_tables:
            if not self.group.leads(table.record.host):
                table.save(replace(table.record, host=leader))

    def _show_on_the_tv(self, what: OnTheTv) -> None:
        self.group.on_the_tv = what
        self.group.announce()

    def _answer_a_claim(self, member: Member, *, let: bool) -> Effect:
        group = self.group
        asking = [each for each in group.present if each.claims == member.name]
        if not asking or (let and member == self.member):
            raise Refusal(say("Nobody is asking you for that seat."))
        if let:
            return partial(membership.let_back, group, member, asking[0])

        def refuse() -> None:
            group.dismiss(asking[:1], say("A leader did not let you in under that name."))
            group.announce()

        return refuse

    def _renew_the_invitation(self) -> None:
        """Whoever is here by the old one alone, such as a TV, goes."""
        group = self.group
        group.save(replace(group.record, invitation=new_invitation()))
        tvs = [each for each in group.present if each.tv and not group.record.member(each.player)]
        group.dismiss(tvs, say("The group has a new link. Open it here, with /tv at its end."))
        strangers = [each for each in group.present if not group.record.member(each.player)]
        group.dismiss(strangers, say("No group has that invitation. Ask a leader for the new one."))
