"""Choosing a language. Each is offered by its own name, for whoever can read nothing else."""

from collections.abc import Callable

from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Choices, Offer
from gamenight.engine.words.languages import AUTOMATIC, own_names
from gamenight.engine.words.message import Verbatim, Words, say

LANGUAGE = say("Language")


def own_language(connection: Connection) -> Choices:
    is_a_tv = connection.visit and connection.visit.presence.tv
    automatic = say("The same as the host's") if is_a_tv else say("Automatic")
    offers = _offers(
        automatic, connection.profile.language, lambda code: c.SetPreferences({"language": code})
    )
    return Choices(LANGUAGE, offers)


def companions_languages(connection: Connection) -> list[Choices]:
    def choices(name: str, held: str) -> Choices:
        return Choices(
            say("Language for {name}", name=name),
            _offers(say("Automatic"), held, lambda code: c.SetLanguage(name, code)),
            say("This screen changes to it when the move is theirs."),
        )

    companions = connection.visit.companions.values() if connection.visit else ()
    return [choices(each.name, each.language) for each in companions]


def other_languages(connection: Connection) -> Words:
    """It leads someone to this choice on a screen that they cannot read."""
    others = (name for code, name in own_names().items() if code != connection.language.code)
    return Verbatim(" ".join(others))


def _offers(automatic: Words, held: str, command: Callable[[str], c.Command]) -> tuple[Offer, ...]:
    names = {AUTOMATIC: automatic} | {code: Verbatim(name) for code, name in own_names().items()}
    return tuple(Offer(name, command(code), chosen=code == held) for code, name in names.items())
