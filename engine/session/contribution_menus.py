"""The menus for the questions and photos that guests have brought."""

from collections.abc import Iterator, Sequence
from functools import partial

from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.game.abilities import HasPictures
from gamenight.engine.game.controls import Blank, Choices, Confirmation, Control, Entry, Submenu
from gamenight.engine.session import commands as c
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.sharing import within_reach
from gamenight.engine.table.record import Contribution, speaker
from gamenight.engine.words.fields import CAPTION_CELLS
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count


def brought_along(at_table: AtTable) -> Submenu:
    record, reached = at_table.table.record, within_reach(at_table)
    photos = sum(bool(each.photo) for each in record.brought)
    counts = (
        say_count("{count} question", "{count} questions", len(record.brought) - photos),
        say_count("{count} photo", "{count} photos", photos),
    )
    intro = say("The host sees all that was brought, and everyone else their own.")
    if not record.sharing:
        intro = say("None of this is dealt while Bring your own is off.")
    things = (_contribution(at_table, *each) for each in enumerate(reached, 1))
    entries: tuple[Entry, ...] = (*things, *_removals_of_everything(reached))
    return Submenu(say("Brought along"), say("Brought along"), entries, joined(", ", counts), intro)


def photo_of(at_table: AtTable, brought: Contribution) -> Photo | None:
    read, digest = at_table.table.services.journal.photo, brought.photo
    return Photo(Jpeg(digest, partial(read, digest))) if digest else None


def captioning(brought: Contribution) -> Control:
    question = say("A caption, of up to {most} letters", most=CAPTION_CELLS)
    blank = Blank(question, CAPTION_CELLS, "text", brought.text, optional=True)
    return Control(say("Change its caption"), c.SetCaption(brought.id), blank=blank)


def pictures_for(at_table: AtTable, question: Contribution, label: Words) -> Choices:
    game = at_table.table.game
    assert isinstance(game, HasPictures)
    labels = {"": say("Automatic"), **game.picture_categories}
    command = partial(c.SetPictures, question.id)
    return Choices.one_of(label, labels, question.pictures, command, Verbatim(question.text))


def removing(at_table: AtTable, brought: Contribution) -> Control:
    """It asks first once the thing may have been dealt."""
    question = say("Remove it from this table, and from every game that it was dealt in?")
    may_be_dealt = at_table.table.record.match or at_table.table.record.games
    confirmation = Confirmation(question, say("Yes, remove it")) if may_be_dealt else None
    return Control(say("Remove it"), c.Withdraw(brought.id), keys=("x",), confirmation=confirmation)


def _contribution(at_table: AtTable, number: int, brought: Contribution) -> Submenu:
    who, removal = speaker(brought.name, None), removing(at_table, brought)
    return Submenu(
        joined(". ", (number, brought.text or say("A photo"))),
        say("Brought along"),
        (removal, captioning(brought))
        if brought.photo
        else (removal, pictures_for(at_table, brought, say("Pictures"))),
        who,
        say("{who} brought this: {thing}", who=who, thing=brought.text or say("a photo")),
        once=True,
        art=photo_of(at_table, brought),
        id=brought.id,
    )


def _removals_of_everything(brought: Sequence[Contribution]) -> Iterator[Control]:
    """One for each player who brought more than one thing."""
    for player in dict.fromkeys(each.player for each in brought):
        first, *more = (each for each in brought if each.player == player)
        if more:
            who = speaker(first.name, None)
            question = say(
                "Remove all {number} things that {who} brought?", number=len(more) + 1, who=who
            )
            yield Control(
                say("Remove all that {who} brought", who=who),
                c.Withdraw(first.id, everything=True),
                confirmation=Confirmation(question, say("Yes, remove them")),
            )
