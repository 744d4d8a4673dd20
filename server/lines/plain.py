"""Play in sentences and numbered choices, with no escape codes. It is made for screen readers."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Submenu
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.story import spell
from gamenight.engine.table.reactions import FEELINGS
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, printable, quoted
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.lines.menus import Menus, Option, Question
from gamenight.server.lines.moves import Moves
from gamenight.server.lines.news import News, overview, spoken_names
from gamenight.server.link import Link

HELP = """Type the number of a choice, then Enter. An empty line repeats the choices.
When you reveal, you can put a reason after the number. As candidate, type mean TEXT to say what \
the pictures mean to you. As a watcher, guess along with guess ADCB.
At a table: menu for all that you can do, look, say TEXT, back, rounds, recap, rules, invite, \
leave, add NAME for another player here. React with laugh, wow, love or cheer.
The host can also: skip NAME, kick NAME, give NAME, pause, resume, lock, unlock.
At any time: join CODE, watch CODE, name NAME, code for your private rejoin code, rejoin CODE, \
history, help, quit."""


class PlainConversation(LineConversation):
    def __init__(
        self, link: Link, connection: Connection, arrival: c.Command | None = None
    ) -> None:
        super().__init__(link, connection)
        self._arrival = arrival
        self._menus, self._moves, self._news = Menus(connection), Moves(connection), News()
        self._aside: Callable[[], Question] | None = None
        """What is asked in place of the lobby or the table, until it is answered."""
        self._offered: list[Option] = []
        self._asked: tuple[str, list[str]] = ("", [])
        self._busy = False

    def greet(self) -> None:
        self._say(f"Welcome to gamenight, {self.connection.profile.name}. Type help at any time.")
        if code := self.connection.identity.rejoin_code:
            self._say(f"Your private rejoin code is {code}.")
        try:
            self._carry_out(
                partial(self.connection.do, self._arrival) if self._arrival else self._repeat
            )
        except Refusal as refusal:
            self.refuse(str(refusal))
            self._tell()

    def hear(self, line: bytes) -> None:
        try:
            text = clean(line.decode())
        except UnicodeDecodeError:
            raise Refusal(
                "That line is not in UTF-8. Set your terminal to it, and try again."
            ) from None
        self._carry_out(partial(self._do, text))

    def _carry_out(self, request: Callable[[], object]) -> None:
        self._busy = True
        try:
            request()
        except NameTaken as taken:
            if not taken.table:
                raise
            self._ask_about(lobby_menus.name_taken(taken))
        except NameNeeded as needed:
            self._ask_about(lobby_menus.name_needed(needed))
        finally:
            self._busy = False
        self._tell()

    def refuse(self, message: str) -> None:
        self._say(message)

    def dismissed(self, why: str) -> None:
        self._say(why)
        self._go_aside(None)
        self._tell()

    def report(self) -> None:
        # The list of tables is not read out again each time it changes.
        if self.connection.visit and not self._busy:
            self._tell()

    # Hearing

    def _do(self, text: str) -> None:
        word, _, rest = text.partition(" ")
        word = word.lower().rstrip(".")
        commands: dict[str, Callable[[], c.Command]] = {
            "say": partial(c.Say, rest),
            "join": partial(c.Join, rest),
            "watch": partial(c.Watch, rest),
            "rejoin": partial(c.Rejoin, rest),
            "add": partial(c.AddPlayer, rest),
            "skip": lambda: c.Skip(self._seat_of(rest)),
            "kick": lambda: c.Remove(self._seat_of(rest)),
            "give": lambda: self._claim_of(rest),
            "pause": c.Pause,
            "mean": partial(c.Describe, rest),
            "guess": partial(c.Guess, rest),
            "finish": c.Finish,
            **{feeling: partial(c.React, feeling) for feeling in FEELINGS},
            "resume": partial(c.Pause, paused=False),
            "lock": c.Lock,
            "unlock": partial(c.Lock, locked=False),
        }
        words: dict[str, Callable[[], object]] = {
            "": self._repeat,
            "help": partial(self._say, HELP),
            "quit": partial(self.end, "Thanks for playing."),
            "back": self._back,
            "menu": partial(self._go_aside, self._table_menu),
            "history": partial(self._go_aside, self._history),
            "leave": self._leave,
            "look": self._look,
            "rules": self._rules,
            "rounds": self._rounds,
            "recap": self._recap,
            "invite": self._invite,
            "code": lambda: self._say(*prompts.way_back(self.connection)),
            "name": partial(self._rename, rest),
        }
        numbers = {str(number): option for number, option in enumerate(self._offered, 1)}
        if word in numbers:
            numbers[word].do(rest)
            self._aside = self._aside if self._menus.path else None
            self._repeat()
        elif word in commands:
            self.connection.do(commands[word]())
            self._aside = None
        elif word in words:
            words[word]()
        elif len(self._offered) == 1 and self._offered[0].needs_text:
            self._do(f"1 {text}")
        elif numbers:
            advice = f"Type a number from 1 to {len(numbers)}, or type help."
            raise Refusal(f"{quoted(word)} is not a choice. {advice}")
        else:
            raise Refusal(f"{quoted(word)} is not a choice. Wait for your move, or type help.")

    def _repeat(self) -> None:
        self._asked = ("", [])

    def _back(self) -> None:
        if self._menus.path:
            self._menus.path.pop()
        elif self._aside:
            self._aside = None
        elif self._moves.path:
            self._moves.path.pop()
        else:
            self._moves.changing = False

    def _go_aside(self, aside: Callable[[], Question] | None) -> None:
        self._aside = aside
        self._menus.path.clear()
        self._repeat()

    def _ask_about(self, menu: Submenu) -> None:
        self._go_aside(partial(self._menus.ask, menu.intro, menu.entries))

    def _leave(self) -> None:
        if (offer := TableMenus(self.connection).leaving()).caution:
            self._go_aside(self._table_menu)
            self._menus.path.append(offer.label)
        else:
            self.connection.do(offer.command)
            self._aside = None

    def _look(self) -> None:
        self._say(*overview(TableMenus(self.connection)))
        self._repeat()

    def _rules(self) -> None:
        page = TableMenus(self.connection).table.game.rules()
        self._say(*(line.lstrip("# ") for line in page.splitlines()))

    def _rounds(self) -> None:
        table = TableMenus(self.connection).table
        if not (chapters := table.game.look_back(table.match.view) if table.match else []):
            raise Refusal("There is no earlier round to look back at.")
        lines = (line for chapter in chapters for line in (chapter.title, *chapter.lines))
        self._say(*(spell(line, spoken_names(table)) for line in lines))

    def _recap(self, match: str = "") -> None:
        if not (history := self.connection.history()):
            raise Refusal("You have no finished game here.")
        facts = prompts.recap(self.connection, match or history[0].summary.id)
        self._say(*(f"{heading}: {fact}" for heading, fact in facts.items()))

    def _invite(self) -> None:
        if not (facts := prompts.invitation(self.connection, TableMenus(self.connection).table)):
            raise Refusal("Only this terminal can reach this table. To invite friends, use host.")
        self._say(*(f"{heading}: {fact}" for heading, fact in facts.items()))

    def _rename(self, name: str) -> None:
        self.connection.do(c.Name(name))
        self._say(f"In new games you will be {self.connection.profile.name}.")

    def _claim_of(self, name: str) -> c.Command:
        seat = self._seat_of(name)
        for offer in TableMenus(self.connection).claims():
            if isinstance(offer.command, c.GiveSeat) and offer.command.seat == seat:
                return offer.command
        raise Refusal("Nobody is asking you for that seat.")

    def _seat_of(self, name: str) -> int:
        names = [member.name.casefold() for member in TableMenus(self.connection).table.members]
        if name.casefold() not in names:
            raise Refusal(f"Nobody here is called {quoted(name)}.")
        return names.index(name.casefold())

    # Telling

    def _tell(self) -> None:
        menus = TableMenus(self.connection) if self.connection.visit else None
        self._say(*self._news.since_last(menus))
        if self._aside:
            question, self._offered = self._aside()
        else:
            question, self._offered = self._at_the_table(menus) if menus else self._in_the_lobby()
        numbered = [f"{n}. {each.label.rstrip('.')}." for n, each in enumerate(self._offered, 1)]
        if numbered != self._asked[1]:
            self._say(question, *numbered)
        elif question != self._asked[0]:  # The same long list is not read out again.
            self._say(question)
        self._asked = (question, numbered)

    def _in_the_lobby(self) -> Question:
        entries = lobby_menus.everything(self.connection)
        return self._menus.ask("What would you like to do?", entries)

    def _at_the_table(self, menus: TableMenus) -> Question:
        table, names = menus.table, spoken_names(menus.table)
        lines = [spell(prompts.prompt(table), names)]
        if table.status != "playing" or not table.match:
            lines += ["You are the host."] * table.hosting
            return self._menus.ask(" ".join(lines), menus.between_games())
        if table.my_move and (hint := prompts.hint(self.connection, table)):
            lines.append(f"Hint: {spell(hint, names)}")
        if table.my_move and table.turn_seconds:
            lines.append(f"You have {table.turn_seconds} seconds for each move.")
        return self._moves.ask("\n".join(lines), table.match, names)

    def _table_menu(self) -> Question:
        if not self.connection.visit:
            return self._in_the_lobby()
        menus, own = TableMenus(self.connection), lobby_menus.preferences(self.connection)
        entries = [
            *menus.claims(),
            *menus.beside_the_game(),
            *menus.getting_ready(),
            *menus.any_time(),
            own,
        ]
        return self._menus.ask("The menu. Type back to close it.", entries)

    def _history(self) -> Question:
        def replay(match: str, _: str) -> None:
            game = self.connection.replay(match)
            self._say(*(spell(line, game.summary.names) for line in game.story()))
            self._recap(match)

        history = self.connection.history()
        question, erase = self._menus.ask(prompts.record_so_far(history), [lobby_menus.ERASE])
        if self._menus.path:
            return question, erase
        games = [
            Option(
                ": ".join(prompts.finished_game(self.connection, seen)),
                partial(replay, seen.summary.id),
            )
            for seen in history
        ]
        return f"{question} Type back to go back.", games + erase

    def _say(self, *texts: str) -> None:
        lines = (f"{printable(line)}\n" for text in texts for line in text.splitlines())
        if (data := "".join(lines).encode()) and not self._ended:
            self.link.write(data)
