"""All of a server's groups: founding them, finding them and erasing them."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from msgspec.structs import replace

from gamenight.engine import faults
from gamenight.engine.game.codec import decoder, encode
from gamenight.engine.game.game import AnyGame
from gamenight.engine.group import content, membership
from gamenight.engine.group.group import Group
from gamenight.engine.group.record import GroupRecord, Member, as_an_invitation, new_invitation
from gamenight.engine.table.journal import Journal
from gamenight.engine.table.record import Record
from gamenight.engine.table.table import Services, Table
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal

MOST_GROUPS, MOST_LED_BY_ONE = 500, 20
UNPLAYED_SECONDS = 60 * 24 * 3600
"""A group that has played is kept until it is erased. One that never has goes after so long."""
_ERASED = say("The group has been erased.")


class Groups:
    def __init__(self, services: Services, close_table: Callable[[Table, Words], None]) -> None:
        self._services, self._store = services, services.journal.groups
        self._close_table = close_table
        self._by_id: dict[str, Group] = {}
        for record in stored_groups(services.journal):
            self._add(record)

    def __iter__(self) -> Iterator[Group]:
        return iter(tuple(self._by_id.values()))

    def get(self, id: str) -> Group | None:
        return self._by_id.get(id)

    def of(self, player: str) -> list[Group]:
        return [each for each in self if each.record.member(player)]

    def find(self, invitation: str) -> Group:
        wanted = as_an_invitation(invitation)
        if not (found := next((x for x in self if x.record.invitation == wanted), None)):
            raise Refusal(say("No group has that invitation. Ask a leader for the new one."))
        return found

    def lets_in(self, player: str) -> bool:
        """Whether they are a member of a group that needs no password."""
        return any(each.record.is_invited for each in self.of(player))

    def check_room(self, player: str) -> None:
        if sum(each.leads(player) for each in self) >= MOST_LED_BY_ONE:
            raise Refusal(say("You lead {most} groups, which is the limit.", most=MOST_LED_BY_ONE))
        if len(self._by_id) >= MOST_GROUPS and not self._unused():
            raise Refusal(say("This server has its limit of {most} groups.", most=MOST_GROUPS))

    def found(self, name: str, founder: Member, table: Table | None, *, invited: bool) -> Group:
        """With a table, its players are the first members, and its last game is the first."""
        self.erase_unplayed()
        if len(self._by_id) >= MOST_GROUPS and (unused := self._unused()):
            self.erase(unused[0])
        services, id = self._services, secrets.token_hex(6)
        game, now = next(iter(services.games)), services.clock.date()
        record = GroupRecord(id, name, new_invitation(), (founder,), game, invited, now)
        for holder in table.record.seats if table else ():
            if holder.player and not (
                holder.left or holder.is_a_companion or record.member(holder.player)
            ):
                with suppress(Refusal):
                    record = membership.with_member(record, holder.player, holder.name)
        if table:
            record = replace(
                record, options=table.record.other_options, earlier=table.record.earlier
            )
        self._store.write(id, encode(record), is_new=True)
        group = self._add(record)
        if table:
            table.store_quietly(replace(table.record, group=id, listed=False))
            group.note_settings(table)
            if match := table.match:
                group.note_questions(match.game.questions_had(match.state))
            group.adopt(table)
            table.visits_changed()
        return group

    def erase(self, group: Group) -> None:
        """Its games stay in their players' own histories, with blanks for its leaders' content."""
        self._close(group)
        erase_stored(self._services.journal, self._services.games, group.record)

    def erase_content_of(self, player: str) -> None:
        for group in self:
            if theirs := [each for each in group.record.uploads if each.player == player]:
                content.remove(group, theirs)

    def follow_erasures(self) -> None:
        """Of games, of histories, and of whole groups by the owner's command."""
        stored = self._store.records()
        for group in self:
            group.announce(to_all=False) if group.record.id in stored else self._close(group)

    def erase_unplayed(self) -> None:
        old = self._services.clock.date() - UNPLAYED_SECONDS
        for group in (each for each in self._unused() if each.record.founded < old):
            with suppress(Refusal):
                self.erase(group)

    def _unused(self) -> list[Group]:
        """Those that have never played and that nobody is in, the one with the least first."""
        unused = (x for x in self if not (x.record.has_played or x.present or x.tables))
        return sorted(
            unused, key=lambda x: (x.record.is_invited, len(x.record.members) > 1, x.record.founded)
        )

    def _add(self, record: GroupRecord) -> Group:
        group = self._by_id[record.id] = Group(self._services, record)
        self._services.groups_games[record.id] = group.adapted
        return group

    def _close(self, group: Group) -> None:
        del self._by_id[group.record.id], self._services.groups_games[group.record.id]
        group.dismiss(tuple(group.present), _ERASED)
        for table in tuple(group.tables):
            self._close_table(table, _ERASED)


def stored_groups(journal: Journal) -> Iterator[GroupRecord]:
    for stored in journal.groups.records().values():
        try:
            yield decoder(GroupRecord).decode(stored)
        except ValueError as error:  # It is left as it is.
            faults.report("Restoring a group", error)


def erase_stored(journal: Journal, games: Mapping[str, AnyGame], record: GroupRecord) -> None:
    for stored in journal.tables():
        with suppress(ValueError):  # A damaged table is left as it is.
            if (table := decoder(Record).decode(stored)).group == record.id:
                journal.forget(table)
    content.blank_all(journal, games, record)
    journal.groups.erase(record.id)
