"""The model's menus as items and dialogs."""

from collections.abc import Callable, Sequence
from functools import partial

from gamenight.engine.play import commands as c
from gamenight.engine.play.entries import Choices, Entry, Offer, Submenu
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.text import NAME_CELLS
from gamenight.tui.dialogs import Ask, Choose, Confirm, MenuPage
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.menu import Item, stepping

_KEYS: dict[type, str] = {
    c.Start: "s", c.Name: "c", c.AddPlayer: "p", c.Join: "j", c.Watch: "w", c.Rejoin: "b",
    c.Pause: "p", c.Leave: "q", c.Skip: "k", c.HandToBot: "b", c.Remove: "x",
    c.RemoveWatcher: "x",
}  # fmt: skip
_SUBMENU_KEYS = {"Choose a bot": "b", "Players": "m", "Your settings": "s"}


def send(shell: Shell, command: c.Command) -> None:
    """If their name is taken at a table, they are asked for another."""
    try:
        shell.connection.do(command)
    except NameTaken as taken:
        if not isinstance(command, c.Join):
            raise

        def again(name: str) -> None:
            shell.connection.do(c.Name(name))
            shell.connection.do(command)

        shell.push(Ask(shell, "Your name", str(taken), Editor(NAME_CELLS), again))


def carry_out(shell: Shell, offer: Offer, then: Callable[[], object] = lambda: None) -> None:
    def do(command: c.Command) -> None:
        send(shell, command)
        then()

    if blank := offer.blank:
        editor = Editor(blank.cells, blank.suggestion)
        shell.push(Ask(shell, offer.label, blank.question, editor, lambda t: do(blank.fill(t))))
    elif caution := offer.caution:
        shell.push(Confirm(shell, caution.question, caution.yes, partial(do, offer.command)))
    else:
        do(offer.command)


def open_submenu(shell: Shell, find: Callable[[], Submenu | None]) -> None:
    def entries() -> Sequence[Entry]:
        return now.entries if (now := find()) else ()

    if menu := find():
        page = Choose if menu.once else MenuPage
        shell.push(page(shell, menu.title, partial(items_of, shell, entries), menu.intro))


def items_of(shell: Shell, entries: Callable[[], Sequence[Entry]]) -> list[Item]:
    def afresh(label: str) -> Submenu | None:
        match next((each for each in entries() if each.label == label), None):
            case Choices(offers=offers):
                ticked = [
                    Offer(o.label, o.command, "✓ in" if o.chosen else "✗ out") for o in offers
                ]
                return Submenu(label, label, ticked)
            case found:
                return found if isinstance(found, Submenu) else None

    def item(entry: Entry) -> Item:
        go_down = partial(open_submenu, shell, partial(afresh, entry.label))
        match entry:
            case Offer():
                do = partial(carry_out, shell, entry)
                return Item(entry.label, do, _key(entry.command), entry.detail, help=entry.help)
            case Submenu():
                return Item(entry.label, go_down, _SUBMENU_KEYS.get(entry.title, ""), entry.detail)
            case Choices(fixed=True):
                return Item(entry.label, value=entry.value, help=entry.help)
            case Choices(many=True):
                return Item(entry.label, go_down, value=entry.value)
            case Choices(offers=offers):
                labels = dict(enumerate(offer.label for offer in offers))
                at = next((n for n, offer in enumerate(offers) if offer.chosen), None)
                return stepping(
                    entry.label, labels, at, lambda n: send(shell, offers[n].command), entry.help
                )

    return [item(entry) for entry in entries()]


def _key(command: c.Command) -> str:
    if isinstance(command, c.MoveSeat):
        return "u" if command.by < 0 else "d"
    return _KEYS.get(type(command), "")
