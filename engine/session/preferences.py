"""What people choose for themselves: a name, a language, and how their terminal draws."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from gamenight.engine.game.controls import Choices, Control, Open, numbered
from gamenight.engine.game.settings import OFF_OR_ON
from gamenight.engine.session import commands as c
from gamenight.engine.session.questions import a_name
from gamenight.engine.session.session import Session
from gamenight.engine.words.languages import AUTOMATIC, own_names
from gamenight.engine.words.message import Verbatim, Words, say, say_in

SETTINGS = Control(
    say("Your settings"), Open("settings"), keys=("comma",), verb=say_in("key", "settings")
)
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
_THEMES = {
    "auto": say("Automatic"),
    "dark": say("Dark"),
    "light": say("Light"),
    "high-contrast": say("High contrast"),
}


def rename(session: Session) -> Control:
    name = session.profile.name
    label, blank = say("Change your name"), a_name(name)
    return Control(label, c.Name(""), keys=("c",), detail=Verbatim(name), blank=blank)


def switching_back(session: Session) -> list[Control]:
    label = say("Not {name}? Switch back", name=session.profile.name)
    return [Control(label, c.SwitchBack())] if session.earlier_players else []


def own_language(session: Session) -> Choices:
    """The other languages' names lead someone to it on a screen that they cannot read."""
    is_a_tv = session.at_table and session.at_table.visit.tv
    automatic = say("The same as the host's") if is_a_tv else say("Automatic")
    controls = _languages(
        automatic, session.profile.language, lambda code: c.SetPreferences({"language": code})
    )
    others = (name for code, name in own_names().items() if code != session.language.code)
    return Choices(say("Language"), controls, key="u", detail=Verbatim(" ".join(others)))


def companions_languages(session: Session) -> list[Choices]:
    def choices(name: str, held: str) -> Choices:
        return Choices(
            say("Language for {name}", name=name),
            _languages(say("Automatic"), held, lambda code: c.SetLanguage(name, code)),
            say("This screen changes to it when the move is theirs."),
        )

    companions = session.at_table.companions.values() if session.at_table else ()
    return [choices(each.name, each.language) for each in companions]


def _languages(
    automatic: Words, held: str, command: Callable[[str], c.Command]
) -> tuple[Control, ...]:
    names = {AUTOMATIC: automatic} | {code: Verbatim(name) for code, name in own_names().items()}
    every = (Control(name, command(code), chosen=code == held) for code, name in names.items())
    return numbered(every, first=0)


def own_theme(session: Session) -> Choices:
    help = say("Automatic follows your terminal or browser.")
    return _preference(session, say("Theme"), "theme", _THEMES, help)


def of_the_terminal(session: Session) -> tuple[Choices, ...]:
    choices = partial(_preference, session)
    return (
        choices(
            say("Colours"), "colours", _COLOURS, say("Most terminals can show true colour. Try it.")
        ),
        choices(
            say("ASCII only"),
            "ascii_only",
            OFF_OR_ON,
            say("For fonts that lack blocks and symbols."),
        ),
        choices(say("Reduced motion"), "reduced_motion", OFF_OR_ON, say("No animations.")),
        choices(
            say("Bell"), "bell", OFF_OR_ON, say("Ring the terminal's bell when it is your move.")
        ),
        own_theme(session),
        choices(
            say("Pictures"), "pictures", _PICTURES, say("Cells work everywhere, but are not sharp.")
        ),
    )


def _preference(
    session: Session, label: Words, field: str, labels: Mapping[Any, Words], help: Words
) -> Choices:
    held = getattr(session.profile, field)
    return Choices.one_of(label, labels, held, lambda x: c.SetPreferences({field: x}), help)
