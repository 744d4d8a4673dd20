"""A player's own settings, which last."""

from typing import Any

from msgspec.structs import replace

from gamenight.engine.text import NAME_CELLS
from gamenight.tui.dialogs import Ask, MenuPage
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.menu import Item, stepping

_COLOURS = {"auto": "Automatic", "true": "True colour", "256": "256", "16": "16", "none": "None"}
_SWITCH = {False: "Off", True: "On"}


def ask_name(shell: Shell) -> None:
    editor = Editor(NAME_CELLS, shell.connection.profile.name)
    question = "What should the table call you?"
    shell.push(Ask(shell, "Your name", question, editor, shell.connection.rename))


def preferences(shell: Shell) -> MenuPage:
    def item(label: str, field: str, labels: dict[Any, str], help: str) -> Item:
        profile = shell.connection.profile

        def save(value: object) -> None:
            shell.connection.save_profile(replace(profile, **{field: value}))

        return stepping(label, labels, getattr(profile, field), save, help)

    def items() -> list[Item]:
        return [
            item("Colours", "colours", _COLOURS, "Most terminals can show true colour. Try it."),
            item("ASCII only", "ascii_only", _SWITCH, "For fonts that lack blocks and symbols."),
            item("Reduced motion", "reduced_motion", _SWITCH, "No tumbling dice or walking."),
            item("Bell", "bell", _SWITCH, "Ring the terminal's bell when it is your move."),
        ]

    return MenuPage(shell, "Your settings", items)
