"""The files that a group's leaders add, and taking them out again."""

import secrets
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from gamenight.engine.game.codec import encode
from gamenight.engine.game.for_groups import Content
from gamenight.engine.game.game import AnyGame
from gamenight.engine.group.group import Group
from gamenight.engine.group.record import GroupRecord, Upload
from gamenight.engine.table.blanking import blank_cards
from gamenight.engine.table.journal import Journal
from gamenight.engine.table.match import mended_options, without_missing_content
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, cut, printable

MOST_FILES, MOST_PHOTOS, MOST_MEGABYTES = 250, 200, 4
_REPORTED_LINES = 40


def add(group: Group, player: str, game: str, content: Content) -> Upload:
    record, photos = group.record, len(content.photos)
    report = tuple(printable(line)[:300] for line in content.report[:_REPORTED_LINES])
    name, id = cut(clean(content.name), 40), secrets.token_hex(6)
    upload = Upload(id, player, game, name, content.marks, report, photos, len(content.stored))
    if any(
        group.store.content(x.id) == content.stored for x in record.uploads if x.size == upload.size
    ):
        raise Refusal(say("The group has that already."))
    uploads = (*record.uploads, upload)
    if sum(each.photos for each in uploads) > MOST_PHOTOS:
        raise Refusal(say("A group holds at most {most} photos.", most=MOST_PHOTOS))
    if len(uploads) > MOST_FILES or sum(each.size for each in uploads) > MOST_MEGABYTES << 20:
        why = say(
            "A group holds at most {files} files, with {most} MB of text. Remove one first.",
            files=MOST_FILES,
            most=MOST_MEGABYTES,
        )
        raise Refusal(why)
    record = replace(record, uploads=uploads)
    group.store.add_content(record.id, encode(record), id, content.stored, content.photos)
    group.record = record
    group.announce()
    return upload


def remove(group: Group, going: Collection[Upload]) -> None:
    """Blank cards take their place in every game. What another file has too is left."""
    kept = tuple(each for each in group.record.uploads if each not in going)
    marks = _marks_of(going) - _marks_of(kept)
    services, at_tables = group.services, {each.record.id for each in group.tables}
    for table in group.tables:
        table.blank(marks)
    for closed in group.store.tables(group.record.id).keys() - at_tables:
        blank_cards(services.journal, services.games, closed, marks)
    group.forget(replace(group.record, uploads=kept), {*marks, *(each.id for each in going)})
    group.save(replace(group.record, options=_mended_options(group)))
    for table in group.tables:
        table.save(without_missing_content(table.game, table.record)[0])
    services.journal.scrub()
    group.announce()


def blank_all(journal: Journal, games: Mapping[str, AnyGame], record: GroupRecord) -> None:
    """For a group whose tables are all closed."""
    if marks := _marks_of(record.uploads):
        for table in journal.groups.tables(record.id):
            blank_cards(journal, games, table, marks)


def _marks_of(uploads: Collection[Upload]) -> set[str]:
    return {mark for each in uploads for mark in each.marks}


def _mended_options(group: Group) -> dict[str, dict[str, object]]:
    """They may name a pack that has gone."""
    return {
        key: mended_options(group.game_called(key), each)[0]
        if key in group.services.games
        else each
        for key, each in group.record.options.items()
    }
