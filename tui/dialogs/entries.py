"""The model's menus as items and dialogs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus
from gamenight.engine.play.connection import NameNeeded
from gamenight.engine.play.entries import Choices, Entry, Offer, Submenu, known_by, offers_in
from gamenight.engine.play.language_menus import LANGUAGE, other_languages, own_language
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.message import Verbatim, Words, say
from gamenight.tui.dialogs.ask import Ask
from gamenight.tui.dialogs.menu import Confirm, MenuScreen
from gamenight.tui.dialogs.slides import Slides
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.menu import Item
from gamenight.tui.widgets.text_field import TextField

_KEYS: dict[type, str] = {
    c.Start: "s", c.Name: "c", c.AddPlayer: "p", c.Watch: "w", c.Rejoin: "b", c.Pause: "p",
    c.Leave: "q", c.Skip: "k", c.HandToBot: "b", c.Remove: "x", c.RemoveWatcher: "x",
    c.EraseHistory: "x", c.AddQuestion: "a", c.Withdraw: "x", c.LastRound: "l", c.SkipSlow: "k",
    c.WalkHome: "w",
}  # fmt: skip
_FEW = 5
_TICK = Verbatim("✓")
_MOVE_THE_GAME_ON = (c.SkipSlow, c.PickNext, c.WalkHome)
"""The menus close after these, so that the game is in sight."""


def send(app: PlayerApp, command: c.Command) -> None:
    """If they have given no name, or it is taken where they are going, they are asked."""
    try:
        app.connection.do(command)
    except NameNeeded as needed:
        carry_out(app, next(offers_in(lobby_menus.name_needed(needed).entries)))
    except NameTaken as taken:
        is_a_second_name = isinstance(command, c.Join) and command.name and app.connection.is_named
        if not taken.table or is_a_second_name:
            raise
        menu = lobby_menus.name_taken(taken)
        items = numbered_items(app, offers_in(menu.entries))
        app.open(MenuScreen[None](menu.title, lambda: items, menu.intro))


def carry_out(app: PlayerApp, offer: Offer, then: Callable[[], object] = lambda: None) -> None:
    """Ask for whatever an offer needs, and send it."""

    def do(command: c.Command) -> None:
        send(app, command)
        if isinstance(command, _MOVE_THE_GAME_ON):
            while isinstance(app.screen, MenuScreen):
                app.pop_screen()
        then()

    def if_sure(sure: bool | None) -> None:
        with app.attempt():
            if sure:
                do(offer.command)

    def answer(text: str) -> None:
        if question := lobby_menus.taking_over(app.connection, offer.filled(text)):
            carry_out(app, question, then)
        else:
            do(offer.filled(text))

    if blank := offer.blank:
        field = TextField(blank.cells, blank.suggestion)
        app.open(Ask(offer.label, blank.question, field, answer, offer.help))
    elif offer.caution:
        app.call_later(app.push_screen, Confirm(offer.caution), if_sure)
    else:
        do(offer.command)


def open_submenu(app: PlayerApp, find: Callable[[], Submenu | None]) -> None:
    def entries() -> Sequence[Entry]:
        return now.entries if (now := find()) else ()

    def items() -> list[Item]:
        found = items_of(app, entries)
        return [Item(say("Look at it"), look, "z"), *found] if menu and menu.art else found

    def look() -> None:
        if menu and menu.art:
            app.open(Slides(menu.title, [(menu.art, app.text(menu.intro))], 0))

    if menu := find():
        once = menu.once and not menu.art
        app.open(MenuScreen[None](menu.title, items, menu.intro, once=once, lasts_while=find))


def language_item(app: PlayerApp) -> Item:
    def languages() -> list[Item]:
        offers = enumerate(own_language(app.connection).offers)
        return [
            replace(
                item_of(app, x), key=str(n) if n < 10 else "", value=_TICK if x.chosen else None
            )
            for n, x in offers
        ]

    def choose() -> None:
        app.open(MenuScreen[None](LANGUAGE, languages, once=True))

    return Item(LANGUAGE, choose, "u", other_languages(app.connection))


def item_of(app: PlayerApp, offer: Offer) -> Item:
    return Item(offer.label, partial(carry_out, app, offer), _key(offer), offer.detail, offer.help)


def numbered_items(app: PlayerApp, offers: Iterable[Offer]) -> list[Item]:
    """Their keys are 1, 2 and so on."""
    return [replace(item_of(app, offer), key=str(n)) for n, offer in enumerate(offers, 1)]


def items_of(app: PlayerApp, entries: Callable[[], Sequence[Entry]]) -> list[Item]:
    def current_submenu(wanted: Words | str) -> Submenu | None:
        match next((each for each in entries() if known_by(each) == wanted), None):
            case Choices(label=label, offers=offers):
                marks = {True: say("✓ in"), False: say("✗ out")}
                return Submenu(
                    label, label, tuple(replace(x, detail=marks[x.chosen]) for x in offers)
                )
            case found:
                return found if isinstance(found, Submenu) else None

    def item(entry: Entry) -> Item:
        go_down = partial(open_submenu, app, partial(current_submenu, known_by(entry)))
        match entry:
            case Offer():
                return item_of(app, entry)
            case Submenu():
                return Item(entry.label, go_down, entry.key, entry.detail)
            case Choices(fixed=True):
                return Item(entry.label, value=entry.value, help=entry.help)
            case Choices(many=True):
                return Item(entry.label, go_down, value=entry.value)
            case Choices():
                step = partial(_step, app, entry.offers)
                choose = partial(_choose, app, entry) if len(entry.offers) > _FEW else None
                return Item(entry.label, choose, entry.key, entry.value, entry.help, step)

    return [item(entry) for entry in entries()]


def _choose(app: PlayerApp, setting: Choices) -> None:
    """From one list, where stepping through them would take long."""
    items = [
        Item(x.label, lambda: None, value=_TICK, is_chosen=True) if x.chosen else item_of(app, x)
        for x in setting.offers
    ]
    app.open(MenuScreen[None](setting.label, lambda: items, setting.help, once=True))


def _step(app: PlayerApp, offers: Sequence[Offer], by: int) -> None:
    at = next((number + by for number, offer in enumerate(offers) if offer.chosen), 0)
    send(app, offers[at % len(offers)].command)


def _key(offer: Offer) -> str:
    match offer.command:
        case c.MoveSeat(by=by):
            return "u" if by < 0 else "d"
        case c.Withdraw(everything=True):
            return ""
        case c.Join(name=""):
            return "n"
        case c.Join():
            return "" if offer.detail and not offer.blank else "j"  # A listed table has no key.
        case command:
            return _KEYS.get(type(command), "")
