"""A game's options as menus, so that one waiting room serves every game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from gamenight.engine.game.controls import Choices, Control
from gamenight.engine.words.message import Words, say

OFF_OR_ON = {False: say("Off"), True: say("On")}


@dataclass(frozen=True)
class Choice:
    """One value of a setting, and the options that picking it sets."""

    label: Words
    sets: Mapping[str, object]
    chosen: bool
    on_a_shared_screen: Words | None = None
    """How it is offered beside the start, to a host whose device others share."""


@dataclass(frozen=True)
class Setting:
    """One of its choices holds, or any number of them if `many`."""

    label: Words
    choices: tuple[Choice, ...]
    help: Words | None = None
    many: bool = False
    is_rare: bool = False
    """Whether the host finds it under More settings."""

    def in_a_menu(self, request: Callable[[dict[str, object]], object]) -> Choices:
        """`request` makes what asks for a choice's options."""
        controls = (Control(x.label, request(dict(x.sets)), chosen=x.chosen) for x in self.choices)
        return Choices(self.label, tuple(controls), self.help, self.many)


def one_of(field: str, current: object, labels: Mapping[Any, Words]) -> tuple[Choice, ...]:
    """The values that an option can take, each with its label."""
    return tuple(Choice(label, {field: value}, value == current) for value, label in labels.items())


def any_of(field: str, current: tuple[str, ...], labels: Mapping[str, Words]) -> tuple[Choice, ...]:
    """Choices that each switch one value on or off."""
    return tuple(
        Choice(
            label,
            {field: [other for other in labels if (other in current) != (other == value)]},
            value in current,
        )
        for value, label in labels.items()
    )


Audience = Literal["everyone", "work", "children"]
AUDIENCES: tuple[Audience, ...] = get_args(Audience)


def audience_setting(chosen: Audience, help: Words) -> Setting:
    labels: dict[object, Words] = {
        "everyone": say("Everyone"),
        "work": say("Colleagues"),
        "children": say("Children"),
    }
    return Setting(say("Audience"), one_of("audience", chosen, labels), help)
