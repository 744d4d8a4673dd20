"""Questions and photos that people bring to a table."""

import secrets
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.art.art import Jpeg
from gamenight.engine.game import abilities
from gamenight.engine.session import commands as c
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.commands import Effect
from gamenight.engine.table.record import Contribution, Record
from gamenight.engine.words import fields
from gamenight.engine.words.message import Message, filled, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean, cut

EACH_PLAYER, EACH_TABLE = 20, 100
"""So many photos, and as many questions."""


class AlreadyBrought(Refusal): ...


class _Refusals(NamedTuple):
    closed: Message
    watching: Message
    table_is_full: Message
    player_is_full: Message


_FOR_PHOTOS = _Refusals(
    say("The host has not opened this table to guests' photos."),
    say("Only players can add photos."),
    say("This table has {most} photos, which is the limit."),
    say("You have added {most} photos, which is the limit."),
)
_FOR_QUESTIONS = _Refusals(
    say("The host has not opened this table to guests' questions."),
    say("Only players can add questions."),
    say("This table has {most} questions, which is the limit."),
    say("You have added {most} questions, which is the limit."),
)


def plan(at_table: AtTable, command: c.Sharing) -> Effect:
    table, record = at_table.table, at_table.table.record
    match command:
        case c.AddQuestion(text):
            check_room(at_table, photo=False)
            return partial(_add_question, at_table, text)
        case c.SetPictures(id, category):
            return partial(table.save, _with_pictures(at_table, id, category))
        case c.SetCaption(id, text):
            if not any(each.id == id and each.photo for each in within_reach(at_table)):
                raise Refusal(say("Only the host, or whoever brought a photo, can caption it."))
            return partial(_set_caption, at_table, id, text)
        case c.Withdraw(id, everything):
            if not (
                found := next((each for each in within_reach(at_table) if each.id == id), None)
            ):
                raise Refusal(say("Only the host, or whoever brought it, can remove that."))
            going = (
                [x for x in record.brought if x.player == found.player] if everything else [found]
            )
            kept = tuple(each for each in record.brought if each not in going)
            return partial(table.save, replace(record, brought=kept))


def within_reach(at_table: AtTable) -> list[Contribution]:
    """What they may see before it is dealt, and remove."""
    owns, player = at_table.table.is_owned_by(at_table.visit), at_table.visit.player
    return [each for each in at_table.table.record.brought if owns or each.player == player]


def check_room(at_table: AtTable, *, photo: bool) -> None:
    table, refusals = at_table.table, _FOR_PHOTOS if photo else _FOR_QUESTIONS
    if not (isinstance(table.game, abilities.HasPictures) and table.record.sharing):
        raise Refusal(refusals.closed)
    if at_table.visit.watching:
        raise Refusal(refusals.watching)
    there = [each for each in table.record.brought if bool(each.photo) == photo]
    if len(there) >= EACH_TABLE:
        raise Refusal(filled(refusals.table_is_full, most=EACH_TABLE))
    if sum(each.player == at_table.visit.player for each in there) >= EACH_PLAYER:
        raise Refusal(filled(refusals.player_is_full, most=EACH_PLAYER))


def add_photo(at_table: AtTable, photo: Jpeg, caption: str) -> None:
    """A caption that is too long is cut, rather than cost them the photo."""
    if any(each.photo == photo.digest for each in at_table.table.record.brought):
        raise AlreadyBrought(say("That photo is on the table already."))
    check_room(at_table, photo=True)
    caption = clean(cut(clean(caption), fields.CAPTION_CELLS))
    at_table.table.bring(_with(at_table, caption, photo.digest), photo)


def _with_pictures(at_table: AtTable, id: str, category: str) -> Record:
    game, record = at_table.table.game, at_table.table.record
    known = game.picture_categories if isinstance(game, abilities.HasPictures) else {}
    if not any(each.id == id and not each.photo for each in within_reach(at_table)):
        raise Refusal(say("Only the host, or whoever wrote a question, can choose its pictures."))
    if category and category not in known:
        raise Refusal(say("Choose one of {categories}.", categories=", ".join(known)))
    brought = tuple(replace(x, pictures=category) if x.id == id else x for x in record.brought)
    return replace(record, brought=brought)


def _set_caption(at_table: AtTable, id: str, text: str) -> None:
    caption, record = checked(text, fields.CAPTION) if clean(text) else "", at_table.table.record
    brought = tuple(replace(x, text=caption) if x.id == id else x for x in record.brought)
    at_table.table.save(replace(record, brought=brought))


def _add_question(at_table: AtTable, text: str) -> None:
    text = checked(text, fields.QUESTION)
    if any(each.text == text and not each.photo for each in at_table.table.record.brought):
        raise Refusal(say("That question is on the table already."))
    at_table.count_against_the_chat_limit()
    at_table.table.save(_with(at_table, text, None))


def _with(at_table: AtTable, text: str, photo: str | None) -> Record:
    new = Contribution(secrets.token_hex(4), at_table.visit.player, at_table.name, text, photo)
    return replace(at_table.table.record, brought=(*at_table.table.record.brought, new))
