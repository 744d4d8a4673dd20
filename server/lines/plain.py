"""Play in sentences and numbered choices, with no escape codes. It is made for screen readers."""

from collections.abc import Callable

from gamenight.engine.game import Refusal
from gamenight.engine.play.connection import Connection
from gamenight.engine.story import spell
from gamenight.engine.table.seat import Seat
from gamenight.engine.text import clean, printable, quoted
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.lines.menus import Menus, Option
from gamenight.server.lines.news import News, spoken_names
from gamenight.server.link import Link

HELP = """Type the number of a choice, then Enter. An empty line repeats the choices.
When you reveal, you can put a reason after the number.
At a table: look, say TEXT, back, rules, add NAME for another player here, leave.
The host can also: skip NAME, kick NAME, pause, resume, lock, unlock.
At any time: join CODE, watch CODE, name NAME, rejoin CODE, help, quit."""


class PlainConversation(LineConversation):
    def __init__(self, link: Link, connection: Connection) -> None:
        super().__init__(link, connection)
        self._menus, self._news = Menus(connection), News()
        self._offered: list[Option] = []
        self._asked = ""
        self._busy = False

    def greet(self) -> None:
        self._say(f"Welcome to gamenight, {self.connection.profile.name}. Type help at any time.")
        if code := self.connection.identity.rejoin_code:
            self._say(f"Your private rejoin code is {code}.")
        self._ask()

    def hear(self, line: bytes) -> None:
        word, _, rest = clean(line.decode(errors="ignore")).partition(" ")
        self._busy = True
        try:
            self._do(word.lower().rstrip("."), rest)
        finally:
            self._busy = False
        self._tell()

    def refuse(self, message: str) -> None:
        self._say(message)

    def report(self) -> None:
        # The list of tables is not read out again each time it changes.
        if self.connection.seats and not self._busy:
            self._tell()

    def _do(self, word: str, rest: str) -> None:
        connection = self.connection
        commands: dict[str, Callable[[], object]] = {
            "": self._repeat,
            "help": lambda: self._say(HELP),
            "quit": lambda: self.end("Thanks for playing."),
            "back": self._menus.back,
            "look": self._look,
            "rules": lambda: self._say(self._seat().view().game.rules().replace("#", "")),
            "say": lambda: self._seat().say(rest),
            "leave": connection.leave,
            "join": lambda: connection.join(rest),
            "watch": lambda: connection.watch(rest),
            "name": lambda: self._rename(rest),
            "rejoin": lambda: connection.return_to_seat(rest),
            "add": lambda: connection.bring_companion(rest),
            "skip": lambda: self._seat().host().skip(self._number_of(rest)),
            "kick": lambda: self._seat().host().remove(self._number_of(rest)),
            "pause": lambda: self._seat().host().set_paused(True),
            "resume": lambda: self._seat().host().set_paused(False),
            "lock": lambda: self._seat().host().set_locked(True),
            "unlock": lambda: self._seat().host().set_locked(False),
        }
        numbers = {str(number): option for number, option in enumerate(self._offered, 1)}
        if word in numbers:
            numbers[word].do(rest)
            self._asked = ""
        elif word in commands:
            commands[word]()
        else:
            choices = f"Type a number from 1 to {len(numbers)}" if numbers else "Wait for your move"
            raise Refusal(f"{quoted(word)} is not a choice. {choices}, or type help.")

    def _tell(self) -> None:
        if self.connection.seats and (ended := self.connection.seats[0].ended):
            self._say(ended)
            self.connection.step_away()
        for line in self._news.since_last(
            self._menus.seat().view() if self.connection.seats else None
        ):
            self._say(line)
        self._ask()

    def _ask(self) -> None:
        question, self._offered = self._menus.current()
        numbered = (f"{number}. {each.label}." for number, each in enumerate(self._offered, 1))
        if (asked := "\n".join((question, *numbered))) != self._asked:
            self._asked = asked
            self._say(asked)

    def _repeat(self) -> None:
        self._asked = ""

    def _look(self) -> None:
        table = self._seat().view()
        self._say(f"Table {table.code}, {table.game.title}: {', '.join(spoken_names(table))}.")
        for line in table.game.situation(table.view) if table.view else ():
            self._say(spell(line, spoken_names(table)))
        self._repeat()

    def _rename(self, name: str) -> None:
        self.connection.rename(name)
        self._say(f"In new games you will be {self.connection.profile.name}.")

    def _seat(self) -> Seat:
        if not self.connection.seats:
            raise Refusal("You are not at a table.")
        return self._menus.seat()

    def _number_of(self, name: str) -> int:
        names = [member.name.casefold() for member in self._seat().view().members]
        if name.casefold() not in names:
            raise Refusal(f"Nobody here is called {quoted(name)}.")
        return names.index(name.casefold())

    def _say(self, text: str) -> None:
        if text and not self._ended:
            self.link.write("".join(f"{printable(line)}\n" for line in text.splitlines()).encode())
