"""The host's choices at a table, which everyone there may see."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import (
    Choices,
    Offer,
)
from gamenight.engine.play.hosting import TIMERS
from gamenight.engine.play.view import TableView
from gamenight.engine.table.identity import LOCAL
from gamenight.engine.table.match import read_options
from gamenight.engine.table.record import Record

Value = TypeVar("Value")


class SettingMenus:
    def __init__(self, connection: Connection, table: TableView, record: Record) -> None:
        self._connection, self.table, self._record = connection, table, record

    def all(self) -> list[Choices]:
        game, fixed = self.table.game, not self.table.hosting
        titles = {key: each.title for key, each in self._connection.games.items()}
        options = [
            Choices(
                setting.label,
                [
                    Offer(x.label, c.SetOptions(dict(x.sets)), chosen=x.chosen)
                    for x in setting.choices
                ],
                setting.help,
                setting.many,
                fixed,
            )
            for setting in game.settings(read_options(game, self._record.options), self.table.names)
        ]
        return [
            self._one_of("Game", titles, game.key, c.SwitchGame),
            *options,
            *self.of_the_table(),
        ]

    def of_the_table(self) -> list[Choices]:
        record, skipped = (
            self._record,
            "The game goes on when time runs out. What is locked in counts.",
        )
        found = [self._one_of("Turn timer", TIMERS, record.turn_seconds, c.SetTimer, skipped)]
        pace, about = {False: "Easy", True: "Brisk"}, "Brisk shortens bots' pauses and animations."
        found.append(self._one_of("Pace", pace, record.brisk, c.SetBrisk, about))
        if self.table.game.takes_packs:
            on, about = {False: "Off", True: "On"}, "Players add questions, and photos from phones."
            found.append(self._one_of("Bring your own", on, record.sharing, c.SetSharing, about))
        if invitation := self._connection.invitation:
            listing, lock = {True: "Listed", False: "By code only"}, {False: "Open", True: "Locked"}
            found.append(self._one_of("Lobby", listing, record.listed, c.SetListed))
            found.append(self._one_of("Door", lock, record.locked, c.Lock))
        if invitation and self._connection.identity == LOCAL and len(invitation.addresses) > 1:
            addresses = {each: each for each in invitation.addresses}
            advice = "If friends cannot reach this one, show them another of this machine's."
            choices = self._one_of("Address", addresses, invitation.address, c.SetAddress, advice)
            found.append(replace(choices, fixed=False))
        return found

    def _one_of(
        self,
        label: str,
        labels: Mapping[Value, str],
        held: Value,
        command: Callable[[Value], c.Command],
        help: str = "",
    ) -> Choices:
        offers = [Offer(name, command(each), chosen=each == held) for each, name in labels.items()]
        return Choices(label, offers, help, fixed=not self.table.hosting)
