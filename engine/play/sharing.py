"""Questions and photos that people bring to a table."""

import secrets
from functools import partial

from msgspec.structs import replace

from gamenight.engine.art import Jpeg
from gamenight.engine.play import commands as c
from gamenight.engine.play.hosting import Effect
from gamenight.engine.play.visit import Visit
from gamenight.engine.table.record import Contribution, Record
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import CAPTION_CELLS, QUESTION_CELLS, checked, clean

EACH_PLAYER, EACH_TABLE = 20, 100
"""So many photos, and as many questions."""


def plan(visit: Visit, command: c.Sharing) -> Effect:
    table, record = visit.table, visit.table.record
    match command:
        case c.AddQuestion(text):
            check_room(visit, photo=False)
            return partial(_add_question, visit, text)
        case c.Withdraw(id, everything):
            if not (found := next((each for each in within_reach(visit) if each.id == id), None)):
                raise Refusal("Only the host, or whoever brought it, can remove that.")
            going = (
                [x for x in record.brought if x.player == found.player] if everything else [found]
            )
            kept = tuple(each for each in record.brought if each not in going)
            return partial(table.save, replace(record, brought=kept))


def within_reach(visit: Visit) -> list[Contribution]:
    """What they may see before it is dealt, and remove."""
    hosting, player = visit.table.is_hosted_by(visit.presence), visit.presence.player
    return [each for each in visit.table.record.brought if hosting or each.player == player]


def check_room(visit: Visit, *, photo: bool) -> None:
    table, what = visit.table, "photos" if photo else "questions"
    if not (table.game.takes_packs and table.record.sharing):
        raise Refusal(f"The host has not opened this table to guests' {what}.")
    if visit.presence.watching:
        raise Refusal(f"Only players can add {what}.")
    there = [each for each in table.record.brought if bool(each.photo) == photo]
    if len(there) >= EACH_TABLE:
        raise Refusal(f"This table has {EACH_TABLE} {what}, which is the limit.")
    if sum(each.player == visit.presence.player for each in there) >= EACH_PLAYER:
        raise Refusal(f"You have added {EACH_PLAYER} {what}, which is the limit.")


def add_photo(visit: Visit, photo: Jpeg, caption: str) -> None:
    check_room(visit, photo=True)
    caption = checked(caption, "A caption", CAPTION_CELLS) if clean(caption) else ""
    if any(each.photo == photo.digest for each in visit.table.record.brought):
        raise Refusal("That photo is on the table already.")
    visit.table.bring(_with(visit, caption, photo.digest), photo)


def _add_question(visit: Visit, text: str) -> None:
    text = checked(text, "A question", QUESTION_CELLS)
    if any(each.text == text and not each.photo for each in visit.table.record.brought):
        raise Refusal("That question is on the table already.")
    visit.count_against_the_chat_limit()
    visit.table.save(_with(visit, text, None))


def _with(visit: Visit, text: str, photo: str | None) -> Record:
    new = Contribution(secrets.token_hex(4), visit.presence.player, visit.name, text, photo)
    return replace(visit.table.record, brought=(*visit.table.record.brought, new))
