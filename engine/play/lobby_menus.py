"""What a connection is offered wherever it is: tables to go to, and its own settings."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Blank, Caution, Choices, Entry, Offer, Submenu, asking
from gamenight.engine.play.view import Listing
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.text import NAME_CELLS

_LISTED = 60
_COLOURS = {"auto": "Automatic", "true": "True colour", "256": "256", "16": "16", "none": "None"}
_PICTURES = {"auto": "Automatic", "kitty": "Kitty graphics", "sixel": "Sixel", "cells": "Cells"}
_SWITCH = {False: "Off", True: "On"}
WHAT_NAME = "What should the table call you?"
_CODE = "What is the table's four-letter code?"
_REJOIN_CODE = "What is your rejoin code?"

JOIN = asking("Join by code", Blank(_CODE, 8, c.Join), "four letters")
WATCH = asking("Watch by code", Blank(_CODE, 8, c.Watch), "with no seat")
REJOIN = asking("Been here before?", Blank(_REJOIN_CODE, 16, c.Rejoin), "use your code")
ERASE = Offer(
    "Erase my history",
    c.EraseHistory(),
    caution=Caution(
        "Erase your finished games, and the photos and questions that you brought? "
        "The others who played keep their games.",
        "Yes, erase it",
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
    ]


def name_taken(taken: NameTaken) -> Submenu:
    """What someone can do who finds their name at the table. A name alone proves nothing."""
    code = taken.table
    rename = Blank("What should this table call you?", NAME_CELLS, partial(c.Join, code, None))
    if not taken.by_a_person:
        return Submenu(
            "Your name", "Your name", [asking("Choose another name", rename)], intro=str(taken)
        )
    entries = [
        Offer("Yes: ask the host for my seat", c.ClaimSeat(code)),
        rejoin_at(code, "Yes: give my rejoin code"),
        asking("No: choose another name", rename),
    ]
    intro = f"The name {taken.name} is taken at this table. Is that you?"
    return Submenu("Is that you?", "Is that you?", entries, intro=intro)


def name_needed(needed: NameNeeded) -> Submenu:
    blank = Blank(WHAT_NAME, NAME_CELLS, lambda name: replace(needed.command, name=name))
    intro = f"{WHAT_NAME} A name has up to {NAME_CELLS} letters."
    return Submenu("Your name", "Your name", [asking("Give your name", blank)], intro=intro)


def rejoin_at(code: str, label: str) -> Offer:
    return asking(label, Blank(_REJOIN_CODE, 16, partial(c.Join, code)))


def watch_as(code: str) -> Offer:
    """The name may be left empty."""
    blank = Blank(WHAT_NAME, NAME_CELLS, lambda name: c.Watch(code, name.strip() or None))
    return asking("Just watch", blank)


def quick_starts(connection: Connection) -> list[Offer]:
    return [
        Offer(f"{game.title} against bots", c.QuickStart(key), help=game.blurb)
        for key, game in connection.games.items()
    ]


def new_tables(connection: Connection) -> list[Offer]:
    return [
        Offer(
            f"Open a {game.title} table",
            c.New(key),
            f"{game.seats[0]} to {game.seats[-1]} players",
            game.blurb,
        )
        for key, game in connection.games.items()
    ]


def tables(connection: Connection, *, mine: bool) -> list[Offer]:
    def offer(table: Listing) -> Offer:
        names = ", ".join(table.names)
        if not table.mine:
            detail = names if table.status == "waiting" else f"playing: {names}"
            return Offer(f"Join {table.code} {table.title}", c.Join(table.code), detail)
        name = f"{table.code} {table.title}" if connection.invitation else table.title
        return Offer(f"Resume {name}", c.Join(table.code), names)

    return [offer(each) for each in connection.tables()[:_LISTED] if each.mine == mine]


def by_code(connection: Connection) -> list[Offer]:
    return [JOIN, WATCH] if connection.invitation else []


def about_them(connection: Connection) -> list[Offer]:
    return [rename(connection), *([REJOIN] if connection.identity.rejoin_code else [])]


def rename(connection: Connection) -> Offer:
    name = connection.profile.name
    blank = Blank(WHAT_NAME, NAME_CELLS, c.Name, name)
    return asking("Change your name", blank, name)


def preferences(connection: Connection) -> Submenu:
    def choices(
        label: str, field: str, labels: Mapping[str, str] | Mapping[bool, str], help: str
    ) -> Choices:
        held = getattr(connection.profile, field)
        offers = [
            Offer(name, c.SetPreferences({field: value}), chosen=value == held)
            for value, name in labels.items()
        ]
        return Choices(label, offers, help)

    entries = [
        choices("Colours", "colours", _COLOURS, "Most terminals can show true colour. Try it."),
        choices("ASCII only", "ascii_only", _SWITCH, "For fonts that lack blocks and symbols."),
        choices("Reduced motion", "reduced_motion", _SWITCH, "No tumbling dice or walking."),
        choices("Bell", "bell", _SWITCH, "Ring the terminal's bell when it is your move."),
        choices("Pictures", "pictures", _PICTURES, "Cells work everywhere, but are not sharp."),
    ]
    return Submenu("Your settings", "Your settings", entries)
