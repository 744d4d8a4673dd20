"""Who belongs to a group, under which name. Its tables follow each change."""

from msgspec.structs import replace

from gamenight.engine.game.codec import encode
from gamenight.engine.group.group import Group, GroupVisit
from gamenight.engine.group.record import GroupRecord, Member
from gamenight.engine.table import seating, watchers
from gamenight.engine.table.table import Table
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal

MOST_MEMBERS = 210
"""A class of 200, and its leaders."""


class MemberNameTaken(Refusal):
    def __init__(self, name: str, invitation: str) -> None:
        super().__init__(say("This group has a {name} already. Is that you?", name=name))
        self.name, self.invitation = name, invitation


def with_member(record: GroupRecord, player: str, name: str) -> GroupRecord:
    if namesake := record.namesake(name):
        raise MemberNameTaken(namesake.name, record.invitation)
    if len(record.members) >= MOST_MEMBERS:
        raise Refusal(say("This group has {most} members, which is the limit.", most=MOST_MEMBERS))
    number = 1 + max((each.number for each in record.members), default=0)
    return replace(record, members=(*record.members, Member(player, name, number)))


def changed(record: GroupRecord, member: Member, to: Member | None) -> GroupRecord:
    """With None, they go. A group always keeps a leader."""
    members = tuple(filter(None, (to if each == member else each for each in record.members)))
    if not any(each.is_leader for each in members):
        raise Refusal(
            say("A group needs a leader. Make someone else one first, or erase the group.")
        )
    return replace(record, members=members)


def rename(group: Group, member: Member, name: str) -> None:
    """On their seat too, even in the middle of a game."""
    if group.record.namesake(name) not in (None, member):
        raise Refusal(say("Someone in this group has that name."))
    renamed = [
        (table, seating.rename(table.record, seat, name))
        for table in group.tables
        for seat, holder in enumerate(table.record.seats)
        if holder.id == member.player
    ]
    for visit in (x for table in group.tables for x in table.present if x.player == member.player):
        if not visit.tv:
            visit.name = visit.label = name
    group.save(changed(group.record, member, replace(member, name=name)))
    for table, record in renamed:
        table.save(record)


def remove(group: Group, member: Member, why: Words) -> None:
    """They are gone from its tables and from its standings."""
    group.forget(changed(group.record, member, None), [member.player])
    group.dismiss([each for each in group.present if each.player == member.player], why)
    for table in tuple(group.tables):
        get_up(table, member.player, why)
    group.announce()


def get_up(table: Table, player: str, why: Words) -> None:
    """In a game in progress, a bot plays out their seat."""
    record = watchers.forgetting(table.record, [player])
    if theirs := [each for each in record.seats if each.player == player]:
        record = seating.without(record, table.game, theirs)
    if record.host == player and not record.number:
        record = seating.keep(replace(record, host_needs_no_seat=False), record.seats)
    shown_out = [each for each in table.present if each.player == player]
    if shown_out or record != table.record:
        table.save(record, shown_out, why)


def let_back(group: Group, member: Member, visit: GroupVisit) -> None:
    """The player of this visit becomes that member, with their standings and their seat."""
    old, new, why = member.player, visit.player, say("A leader let you back in on another device.")
    record = changed(group.record, member, replace(member, player=new))
    uploads = (replace(x, player=new) if x.player == old else x for x in record.uploads)
    record = replace(record, uploads=tuple(uploads))
    group.store.hand_over(record.id, encode(record), old, new)
    group.record, visit.claims = record, None
    group.dismiss([each for each in group.present if each.player == old], why)
    for table in tuple(group.tables):
        at = table.record
        if at.host == old or any(each.player == old for each in at.seats):
            stale = [each for each in table.present if each.player == old]
            table.save(seating.hand_over(at, old, new, ()), stale, why)
    group.announce()
    if table_of_theirs := group.table_of(new):
        group.send(new, table_of_theirs)
