"""The screens that ask one thing, and go when it is answered."""

from msgspec.structs import replace

from gamenight.engine.game.controls import Blank, Close, Confirmation, Control, numbered
from gamenight.engine.group.membership import MemberNameTaken
from gamenight.engine.session import commands as c
from gamenight.engine.session.screen import Screen
from gamenight.engine.session.session import NameNeeded, Session
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.fields import NAME_CELLS
from gamenight.engine.words.message import Words, say

REJOIN_CODE = Blank(say("What is your rejoin code?"), 16, "code")
TABLE_CODE = Blank(say("What is the table's four-letter code?"), 80, "table")


def confirmation(control: Control) -> Screen:
    asked = control.confirmation
    assert asked
    no = Control(asked.no, Close(), keys=("n",))
    answers = (no, control.confirmed)
    return Screen(
        name="confirmation", title=say("Are you sure?"), prompt=asked.question, menu=answers
    )


def for_text(control: Control) -> Screen:
    assert control.blank
    prompt = control.blank.question
    return Screen(name="text", title=control.label, prompt=prompt, controls=(control,))


def a_name(suggestion: str = "", *, optional: bool = False) -> Blank:
    return Blank(say("What should the table call you?"), NAME_CELLS, "name", suggestion, optional)


def name_needed(needed: NameNeeded) -> Screen:
    limit = say("A name has up to {most} letters.", most=NAME_CELLS)
    return for_text(Control(say("Your name"), needed.command, blank=a_name(), help=limit))


def name_taken(taken: NameTaken) -> Screen:
    """What someone can do who finds their name at the table. A name alone proves nothing."""
    if not taken.by_a_person:
        answers = numbered([rename_at(taken.table, say("Choose another name"))])
        return Screen(name="name", title=say("Your name"), prompt=taken.words, menu=answers)
    claim = Control(say("Yes: ask the host for my seat"), c.ClaimSeat(taken.table, taken.name))
    rejoin = rejoin_at(taken.table, say("Yes: give my rejoin code"))
    another = rename_at(taken.table, say("No: choose another name"))
    # The host's namesake is seldom the host, and nobody can give the host's seat away.
    answers = numbered((another, rejoin) if taken.by_the_host else (claim, rejoin, another))
    prompt = say("The name {name} is taken at this table. Is that you?", name=taken.name)
    return Screen(name="name", title=say("Is that you?"), prompt=prompt, menu=answers)


def member_name_taken(taken: MemberNameTaken) -> Screen:
    coming = c.JoinGroup(taken.invitation, taken.name)
    answers = (
        Control(say("Yes: ask a leader to let me back"), replace(coming, claim=True)),
        Control(say("Yes: give my rejoin code"), c.Rejoin(""), blank=REJOIN_CODE),
        Control(say("No: choose another name"), coming, blank=a_name()),
    )
    return Screen(
        name="name", title=say("Is that you?"), prompt=taken.words, menu=numbered(answers)
    )


def taking_over(session: Session, command: object) -> Screen | None:
    """What to ask first, if this command would make them someone else."""
    match command:
        case c.Rejoin(code) | c.Join(rejoin=str(code)) if name := session.name_behind(code):
            question = say(
                "That rejoin code belongs to {name}. Take over their seat and their history?",
                name=name,
            )
            yes = say("Yes, I am {name}", name=name)
            return confirmation(Control(yes, command, confirmation=Confirmation(question, yes)))
    return None


def rejoin_at(code: str, label: Words) -> Control:
    return Control(label, c.Join(code, ""), keys=("r",), blank=replace(REJOIN_CODE, field="rejoin"))


def rename_at(code: str, label: Words) -> Control:
    blank = Blank(say("What should this table call you?"), NAME_CELLS, "name")
    return Control(label, c.Join(code, name=""), keys=("c",), blank=blank)
