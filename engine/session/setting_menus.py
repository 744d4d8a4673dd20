"""The host's choices at a table, which everyone there may see."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from gamenight.engine.game import abilities
from gamenight.engine.game.controls import Choices, Control, Value
from gamenight.engine.game.game import read_options
from gamenight.engine.game.settings import OFF_OR_ON, Setting
from gamenight.engine.session import commands as c
from gamenight.engine.session.hosting import ONLY_FOR_THE_OWNER, TIMERS
from gamenight.engine.session.session import Session
from gamenight.engine.session.view import TableView
from gamenight.engine.table.player import LOCAL
from gamenight.engine.table.record import Record
from gamenight.engine.words.message import Verbatim, Words, say, say_in

_PACES = {False: say("Easy"), True: say("Brisk")}
_LISTINGS = {False: say("By code only"), True: say("Listed")}
_DOORS = {False: say_in("door", "Open"), True: say("Locked")}


class SettingMenus:
    def __init__(self, session: Session, table: TableView, record: Record) -> None:
        self._session, self.table, self._record = session, table, record

    def all(self) -> list[Choices]:
        return [*self.leading(), *self.others()]

    def leading(self) -> list[Choices]:
        """The few that most hosts think about."""
        names = {key: each.name for key, each in self._session.games.items()}
        game = self.table.game
        which = self._one_of(say("Game"), names, game.key, c.SwitchGame, game.about)
        return [which, *self._of_the_game(rare=False)]

    def others(self) -> list[Choices]:
        return [*self._of_the_game(rare=True), *self.of_the_table()]

    def for_a_shared_screen(self) -> list[Control]:
        return [
            Control(offer, c.SetOptions(dict(choice.sets)), help=setting.help)
            for setting in self._settings()
            for choice in setting.choices
            if (offer := choice.on_a_shared_screen) and not choice.chosen
        ]

    def _settings(self) -> Sequence[Setting]:
        game = self.table.game
        return game.settings(read_options(game, self._record.options), self.table.names)

    def of_the_table(self) -> list[Choices]:
        record, invitation = self._record, self._session.invitation
        about = say("The game goes on when time runs out. What is locked in counts.")
        found = [self._one_of(say("Turn timer"), TIMERS, record.turn_seconds, c.SetTimer, about)]
        about = say("Brisk shortens bots' pauses and animations.")
        found.append(self._one_of(say("Pace"), _PACES, record.brisk, c.SetBrisk, about))
        if isinstance(self.table.game, abilities.HasPictures):
            about = say("Players add questions, and photos from phones.")
            found.append(
                self._one_of(say("Bring your own"), OFF_OR_ON, record.sharing, c.SetSharing, about)
            )
        if invitation and not record.group:
            about = say("Anyone who can reach this server can join a listed table.")
            found.append(self._one_of(say("Lobby"), _LISTINGS, record.listed, c.SetListed, about))
        if invitation:
            about = say("A locked door lets in only those who have been here.")
            found.append(self._one_of(say("Door"), _DOORS, record.locked, c.Lock, about))
        if invitation and self._session.player == LOCAL and len(invitation.addresses) > 1:
            addresses = {each: Verbatim(each) for each in invitation.addresses}
            about = say("If friends cannot reach this one, show them another of this machine's.")
            choices = self._one_of(
                say("Address"), addresses, invitation.address, c.SetAddress, about
            )
            found.append(replace(choices, fixed=False))
        return found

    def _of_the_game(self, *, rare: bool) -> list[Choices]:
        return [
            replace(setting.in_a_menu(c.SetOptions), fixed=not self.table.hosting)
            for setting in self._settings()
            if setting.is_rare == rare
        ]

    def _one_of(
        self,
        label: Words,
        labels: Mapping[Value, Words],
        held: Value,
        command: Callable[[Value], c.Command],
        help: Words | None = None,
    ) -> Choices:
        choices = Choices.one_of(label, labels, held, command, help)
        is_barred = self.table.standing_in and isinstance(command(held), ONLY_FOR_THE_OWNER)
        return replace(choices, fixed=is_barred or not self.table.hosting)
