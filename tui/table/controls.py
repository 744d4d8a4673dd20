"""The menus at a table, most of them the host's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gamenight.engine.play.hosting import Hosting
from gamenight.engine.settings import Choice, Setting
from gamenight.engine.table.seat import Seat
from gamenight.engine.table.view import TableView
from gamenight.engine.text import NAME_CELLS
from gamenight.tui.dialogs import Ask, Choose, Confirm, MenuPage, Reader
from gamenight.tui.lobby.preferences import ask_name, preferences
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.menu import Item, stepping

_TIMERS = {0: "Off", 20: "20 seconds", 45: "45 seconds", 90: "90 seconds", 180: "3 minutes"}


class Controls:
    def __init__(
        self, shell: Shell, table: Callable[[], TableView], seat: Callable[[], Seat]
    ) -> None:
        self.shell, self._table, self._seat = shell, table, seat

    @property
    def table(self) -> TableView:
        return self._table()

    def host(self) -> Hosting:
        return self._seat().host()

    def alone(self) -> bool:
        """Whether nobody is here but those at this terminal."""
        here = sum(not each.bot and not each.away for each in self.table.members)
        return here + len(self.table.watchers) == len(self.shell.connection.seats)

    def missing(self) -> list[int]:
        """The absent players whom the game is waiting for."""
        members = self.table.members
        return [seat for seat in self.table.waiting if members[seat].away and not members[seat].bot]

    def deal_with_missing(self) -> None:
        self._open_player(self.missing()[0])

    def toggle_pause(self) -> None:
        self.host().set_paused(not self.table.paused)

    def keys_afterwards(self) -> list[Key]:
        keys = [Key("q", self.shell.connection.leave, "leave")]
        if self.table.hosting:
            keys[:0] = [
                Key("r", lambda: self.host().start(), "rematch"),
                Key("g", lambda: self.host().reopen(), "change game or options"),
            ]
        return keys

    # The waiting room

    def setup_items(self) -> list[Item]:
        table, games = self.table, self.shell.connection.games
        titles = {key: game.title for key, game in games.items()}
        options = [
            stepping("Game", titles, table.game.key, lambda key: self.host().switch_game(key)),
            *map(self._setting, table.game.settings(table.options, table.names)),
            *self._table_items(),
        ]
        anyones = [
            Item("Change your name", partial(ask_name, self.shell), "c"),
            Item("Add a player at this terminal", self._ask_companion, "p"),
        ]
        if not table.hosting:
            fixed = [replace(item, do=None, step=None) for item in options]
            return fixed if table.seat is None else anyones + fixed
        return [
            Item("Start the game", lambda: self.host().start(), "s"),
            *anyones,
            Item("Add a bot", self._choose_bot, "b"),
            Item("Seating and players", self._open_players, "m"),
            *options,
        ]

    def _setting(self, setting: Setting) -> Item:
        chosen = [choice for choice in setting.choices if choice.chosen]
        if setting.many:
            count = f"{len(chosen)} of {len(setting.choices)}"
            value = "All" if len(chosen) == len(setting.choices) else count
            return Item(setting.label, partial(self._open_many, setting.label), value=value)
        labels = dict(enumerate(choice.label for choice in setting.choices))
        current = setting.choices.index(chosen[0]) if chosen else None
        return stepping(
            setting.label, labels, current, lambda at: self._set(setting.choices[at]), setting.help
        )

    def _set(self, choice: Choice) -> None:
        self.host().set_options(choice.sets)

    def _open_many(self, label: str) -> None:
        def items() -> list[Item]:
            settings = self.table.game.settings(self.table.options, self.table.names)
            return [
                Item(c.label, partial(self._set, c), value="✓ in" if c.chosen else "✗ out")
                for setting in settings
                if setting.label == label
                for c in setting.choices
            ]

        self.shell.push(MenuPage(self.shell, label, items))

    def _table_items(self) -> list[Item]:
        table = self.table
        timer = stepping(
            "Turn timer",
            _TIMERS,
            table.turn_seconds,
            lambda seconds: self.host().set_turn_seconds(seconds),
            "Whoever runs out of time is skipped.",
        )
        if not self.shell.invitation:
            return [timer]
        listing = {True: "Listed", False: "By code only"}
        lock = {False: "Open", True: "Locked"}
        return [
            timer,
            stepping("Lobby", listing, table.listed, lambda on: self.host().set_listed(on)),
            stepping("Door", lock, table.locked, lambda on: self.host().set_locked(on)),
        ]

    def _ask_companion(self) -> None:
        question = "Who else is playing at this terminal?"
        bring = self.shell.connection.bring_companion
        self.shell.push(Ask(self.shell, "Add a player", question, Editor(NAME_CELLS), bring))

    def _choose_bot(self) -> None:
        def add(name: str) -> None:
            self.host().add_bot(name)

        def items() -> list[Item]:
            seated = {member.name for member in self.table.members}
            roster = sorted(self.table.game.characters, key=lambda each: each.name in seated)
            return [Item(each.name, partial(add, each.name), value=each.blurb) for each in roster]

        self.shell.push(Choose(self.shell, "Add a bot", items, "Bots are marked with a °."))

    # At any time

    def open_menu(self, show_help: Callable[[], None]) -> None:
        def items() -> list[Item]:
            table, shell = self.table, self.shell
            found = [Item("How to play", show_help, "?")]
            if shell.invitation:
                found.append(Item("Invite friends, and how to come back", self._invite, "i"))
            found.append(Item("Your settings", lambda: shell.push(preferences(shell)), "s"))
            if table.hosting:
                found += [Item("Players", self._open_players, "m"), *self._table_items()]
            if table.hosting and table.status == "playing":
                pause = "Resume the game" if table.paused else "Pause the game"
                found += [Item(pause, self.toggle_pause, "p"), Item("End the game", self._abandon)]
            return [
                *found,
                Item("Leave the table", self.shell.connection.leave, "q", help=self._kept()),
            ]

        self.shell.push(MenuPage(self.shell, "Menu", items, self.table.game.title))

    def _kept(self) -> str:
        playing = self.table.status == "playing" and self.table.seat is not None
        return "Your seat is kept until the game ends." if playing else ""

    def _abandon(self) -> None:
        def end() -> None:
            self.host().abandon()
            del self.shell.pages[2:]

        self.shell.push(Confirm(self.shell, "End this game with no winner?", "Yes, end it", end))

    def _invite(self) -> None:
        invitation, code = self.shell.invitation, self.shell.connection.identity.rejoin_code
        assert invitation
        back = "Connect again the same way, and your seat is yours."
        if code:
            back = f"Connect again and give your private rejoin code: {code}"
        watch = invitation.command(f"watch {self.table.code}")
        text = (
            f"# Friends type\n{invitation.command(self.table.code)}\n\n"
            f"# To watch, or for the room's TV\n{watch}\n\n"
            f"# This server's key\n{invitation.fingerprint}\n\n# If you are cut off\n{back}"
        )
        self.shell.push(Reader(self.shell, "Invite friends", text))

    def _open_players(self) -> None:
        def items() -> list[Item]:
            seated = [
                Item(name, partial(self._open_player, seat), value=self.standing(seat))
                for seat, name in enumerate(self.table.names)
            ]
            return seated + [
                Item(name, partial(self._open_watcher, name), value="watching", id=f"{n} {name}")
                for n, name in enumerate(self.table.watchers)
            ]

        self.shell.push(MenuPage(self.shell, "Players", items))

    def standing(self, seat: int) -> str:
        member = self.table.members[seat]
        marks = {
            "host": member.host,
            "you": seat == self.table.seat,
            "away": member.away,
            "bot": member.bot,
        }
        return ", ".join(mark for mark, holds in marks.items() if holds)

    def _open_player(self, seat: int) -> None:
        name = self.table.members[seat].name

        def items() -> Sequence[Item]:
            # Seats shift when someone leaves, so find this player afresh.
            table = self.table
            at = next((n for n, each in enumerate(table.members) if each.name == name), None)
            if at is None:
                return []
            found = []
            if at in table.waiting:
                found.append(Item("Skip their move", lambda: self.host().skip(at), "k"))
            if table.status == "playing" and table.members[at].away and not table.members[at].bot:
                minded = Item(
                    "Let a bot play until they return", lambda: self.host().hand_to_bot(at), "b"
                )
                found.append(minded)
            if table.status == "waiting":
                found += [
                    Item("Move up a seat", lambda: self.host().move_seat(at, at - 1), "u"),
                    Item("Move down a seat", lambda: self.host().move_seat(at, at + 1), "d"),
                ]
            return [*found, Item("Remove from the table", lambda: self.host().remove(at), "x")]

        self.shell.push(Choose(self.shell, name, items))

    def _open_watcher(self, name: str) -> None:
        remove = Item("Remove from the table", lambda: self.host().remove_watcher(name), "x")
        self.shell.push(Choose(self.shell, name, lambda: [remove]))
