"""The numbered choices of plain play: in the lobby, in the waiting room and in a game."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from gamenight.engine.play.connection import Connection
from gamenight.engine.settings import Choice
from gamenight.engine.story import listed, spell
from gamenight.engine.table.seat import Seat
from gamenight.engine.table.view import TableView
from gamenight.server.lines.news import spoken_names

_LISTED = 20


@dataclass(frozen=True)
class Option:
    label: str
    do: Callable[[str], object]
    """Takes whatever was typed after the number."""


def _option(label: str, do: Callable[..., object], *values: object) -> Option:
    return Option(label, lambda _: do(*values))


class Menus:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._path: list[str] = []
        """The choices made so far on the way to one action or setting."""

    def seat(self) -> Seat:
        """Of those at this terminal, the first whom the game is waiting for."""
        seats = {seat.view().seat: seat for seat in self._connection.seats}
        first = self._connection.seats[0]
        return next((seats[number] for number in first.view().waiting if number in seats), first)

    def back(self) -> None:
        del self._path[-1:]

    def current(self) -> tuple[str, list[Option]]:
        if not self._connection.seats:
            return "What would you like to do?", self._lobby()
        seat = self.seat()
        table = seat.view()
        if table.status == "playing":
            return self._game(seat, table)
        if not table.hosting:
            return "Waiting for the host to start a game.", []
        return self._waiting_room(seat, table)

    def _lobby(self) -> list[Option]:
        connection = self._connection
        games = connection.games.items()
        return [
            *(_option(f"{g.title} against bots", connection.quick_start, key) for key, g in games),
            *(_option(f"Open a {g.title} table", connection.open, key, {}) for key, g in games),
            *(
                _option(
                    f"{'Resume' if each.mine else 'Join'} {each.code}, {each.title}",
                    connection.join,
                    each.code,
                )
                for each in connection.tables()[:_LISTED]
            ),
        ]

    def _waiting_room(self, seat: Seat, table: TableView) -> tuple[str, list[Option]]:
        def pick(choice: Choice) -> None:
            seat.host().set_options(choice.sets)
            self._path.clear()

        options = [
            _option("Start a rematch" if table.view else "Start the game", seat.host().start),
            _option("Add a bot", seat.host().add_bot),
        ]
        for setting in table.game.settings(table.options, spoken_names(table)):
            if self._path == [setting.label]:
                marked = ((c, ", chosen" * c.chosen) for c in setting.choices)
                choices = [_option(f"{c.label}{mark}", pick, c) for c, mark in marked]
                return f"{setting.label}. Type back to keep it as it is.", choices
            chosen = ", ".join(choice.label for choice in setting.choices if choice.chosen)
            options.append(_option(f"{setting.label}: {chosen}", self._path.append, setting.label))
        self._path.clear()
        options += [
            _option(f"Switch to {game.title}", seat.host().switch_game, key)
            for key, game in self._connection.games.items()
            if game is not table.game
        ]
        return "You are the host.", options

    def _game(self, seat: Seat, table: TableView) -> tuple[str, list[Option]]:
        names = spoken_names(table)
        if table.paused:
            return "The game is paused.", []
        if table.seat not in table.waiting and not self._path:
            waiting = spell(("Waiting for ", *listed(table.waiting), "."), names)
            change = [_option("Change your move", self._path.append, "")] if table.actions else []
            return waiting, change
        described = [
            ([spell(step, names) for step in table.game.describe(table.view, action)], action)
            for action in table.actions
        ]
        made = [step for step in self._path if step]
        branches = defaultdict(list)
        for steps, action in described:
            if steps[: len(made)] == made and len(steps) > len(made):
                branches[steps[len(made)]].append(action)
        if not branches:  # The game moved on under a half-made choice.
            self._path.clear()
            return self._game(seat, table)
        who = names[table.seat or 0]
        question = f"So far: {'; '.join(made)}. Next?" if made else f"{who}, it is your move."
        return question, [
            Option(label, partial(self._choose, seat, label, actions))
            for label, actions in branches.items()
        ]

    def _choose(self, seat: Seat, label: str, actions: Sequence[Any], why: str) -> None:
        table = seat.view()
        if len({table.game.describe(table.view, action) for action in actions}) > 1:
            self._path.append(label)
            return
        action = actions[0]
        seat.act(replace(action, why=why) if hasattr(action, "why") else action)
        self._path.clear()
