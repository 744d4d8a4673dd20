"""What a connection is offered wherever it is: tables to go to, and its own settings."""

from collections.abc import Mapping

from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Blank, Caution, Choices, Entry, Offer, Submenu
from gamenight.engine.play.language_menus import own_language
from gamenight.engine.play.view import Listing
from gamenight.engine.settings import OFF_OR_ON
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.fields import NAME_CELLS
from gamenight.engine.words.message import Verbatim, Words, joined, say, sentences

_LISTED = 60
_COLOURS: dict[str, Words] = {
    "auto": say("Automatic"),
    "true": say("True colour"),
    "256": Verbatim("256"),
    "16": Verbatim("16"),
    "none": say("None"),
}
_PICTURES = {
    "auto": say("Automatic"),
    "kitty": say("Kitty graphics"),
    "sixel": say("Sixel"),
    "cells": say("Cells"),
}
_WHAT_NAME = say("What should the table call you?")
_WHAT_REJOIN_CODE = say("What is your rejoin code?")
_A_CODE = Blank(say("What is the table's four-letter code?"), 8, "table")
JOIN = Offer(say("Join by code"), c.Join(""), say("four letters"), blank=_A_CODE)
WATCH = Offer(say("Watch by code"), c.Watch(""), say("with no seat"), blank=_A_CODE)
REJOIN = Offer(
    say("Been here before?"),
    c.Rejoin(""),
    say("use your code"),
    blank=Blank(_WHAT_REJOIN_CODE, 16, "code"),
)
ERASE = Offer(
    say("Erase my history"),
    c.EraseHistory(),
    caution=Caution(
        say(
            "Erase your finished games, and the photos and questions that you brought? "
            "The others keep their games, with blank cards in place of yours."
        ),
        say("Yes, erase it"),
    ),
)


def everything(connection: Connection) -> list[Entry]:
    return [
        *quick_starts(connection),
        *new_tables(connection),
        *tables(connection, mine=True),
        *tables(connection, mine=False),
        *by_code(connection),
        *about_them(connection),
        preferences(connection),
        ERASE,
        own_language(connection),
    ]


def a_name(suggestion: str = "", *, optional: bool = False) -> Blank:
    return Blank(_WHAT_NAME, NAME_CELLS, "name", suggestion, optional)


def name_taken(taken: NameTaken) -> Submenu:
    """What someone can do who finds their name at the table. A name alone proves nothing."""
    if not taken.by_a_person:
        another = rename_at(taken.table, say("Choose another name"))
        return Submenu(say("Your name"), say("Your name"), (another,), intro=taken.words)
    claim = Offer(say("Yes: ask the host for my seat"), c.ClaimSeat(taken.table, taken.name))
    rejoin = rejoin_at(taken.table, say("Yes: give my rejoin code"))
    another = rename_at(taken.table, say("No: choose another name"))
    # The host's namesake is seldom the host, and nobody can give the host's seat away.
    entries = (another, rejoin) if taken.by_the_host else (claim, rejoin, another)
    intro = say("The name {name} is taken at this table. Is that you?", name=taken.name)
    return Submenu(say("Is that you?"), say("Is that you?"), entries, intro=intro)


def name_needed(needed: NameNeeded) -> Submenu:
    offer = Offer(say("Give your name"), needed.command, blank=a_name())
    intro = sentences(_WHAT_NAME, say("A name has up to {most} letters.", most=NAME_CELLS))
    return Submenu(say("Your name"), say("Your name"), (offer,), intro=intro)


def taking_over(connection: Connection, command: c.Command) -> Offer | None:
    """What to ask first, if this command would make them someone else."""
    match command:
        case c.Rejoin(code) | c.Join(rejoin=str(code)) if name := connection.name_behind(code):
            question = say(
                "That rejoin code belongs to {name}. Take over their seat and their history?",
                name=name,
            )
            yes = say("Yes, I am {name}", name=name)
            return Offer(yes, command, caution=Caution(question, yes))
    return None


def switching_back(connection: Connection) -> list[Offer]:
    label = say("Not {name}? Switch back", name=connection.profile.name)
    return [Offer(label, c.SwitchBack())] if connection.earlier_identities else []


def rejoin_at(code: str, label: Words) -> Offer:
    return Offer(label, c.Join(code, ""), blank=Blank(_WHAT_REJOIN_CODE, 16, "rejoin"))


def rename_at(code: str, label: Words) -> Offer:
    blank = Blank(say("What should this table call you?"), NAME_CELLS, "name")
    return Offer(label, c.Join(code, name=""), blank=blank)


def quick_starts(connection: Connection) -> list[Offer]:
    return [
        Offer(say("{game} against bots", game=game.name), c.QuickStart(key), help=game.about)
        for key, game in connection.games.items()
    ]


def new_tables(connection: Connection) -> list[Offer]:
    return [
        Offer(
            say("Open a {game} table", game=game.name),
            c.New(key),
            say("{least} to {most} players", least=game.seats[0], most=game.seats[-1]),
            game.about,
        )
        for key, game in connection.games.items()
    ]


def tables(connection: Connection, *, mine: bool) -> list[Offer]:
    claims = connection.claims_to_answer() if mine else {}

    def offer(table: Listing) -> Offer:
        game, join, names = (
            connection.games[table.game].name,
            c.Join(table.code),
            joined(", ", table.names),
        )
        detail: Words = names
        if table.code in claims:
            detail = say("a seat is asked for: {names}", names=joined(", ", claims[table.code]))
        elif table.status == "over":
            detail = say("finished: {names}", names=names)
        elif table.status == "playing" and not table.mine:
            detail = say("playing: {names}", names=names)
        if not table.mine:
            return Offer(say("Join {code} {game}", code=table.code, game=game), join, detail)
        if connection.invitation:
            return Offer(say("Resume {code} {game}", code=table.code, game=game), join, detail)
        return Offer(say("Resume {game}", game=game), join, detail)

    return [offer(each) for each in connection.tables()[:_LISTED] if each.mine == mine]


def by_code(connection: Connection) -> list[Offer]:
    return [JOIN, WATCH] if connection.invitation else []


def about_them(connection: Connection) -> list[Offer]:
    rejoin = [REJOIN] if connection.identity.rejoin_code else []
    return [rename(connection), *rejoin, *switching_back(connection)]


def rename(connection: Connection) -> Offer:
    name = connection.profile.name
    return Offer(say("Change your name"), c.Name(""), Verbatim(name), blank=a_name(name))


def preferences(connection: Connection) -> Submenu:
    def choices(
        label: Words, field: str, labels: Mapping[str, Words] | Mapping[bool, Words], help: Words
    ) -> Choices:
        held = getattr(connection.profile, field)
        offers = tuple(
            Offer(name, c.SetPreferences({field: value}), chosen=value == held)
            for value, name in labels.items()
        )
        return Choices(label, offers, help)

    entries = (
        choices(
            say("Colours"), "colours", _COLOURS, say("Most terminals can show true colour. Try it.")
        ),
        choices(
            say("ASCII only"),
            "ascii_only",
            OFF_OR_ON,
            say("For fonts that lack blocks and symbols."),
        ),
        choices(
            say("Reduced motion"), "reduced_motion", OFF_OR_ON, say("No tumbling dice or walking.")
        ),
        choices(
            say("Bell"), "bell", OFF_OR_ON, say("Ring the terminal's bell when it is your move.")
        ),
        choices(
            say("Pictures"), "pictures", _PICTURES, say("Cells work everywhere, but are not sharp.")
        ),
    )
    return Submenu(say("Your settings"), say("Your settings"), entries, key="s")
