"""Play in sentences and numbered choices, with no escape codes. It is made for screen readers."""

from collections.abc import Callable, Sequence
from functools import partial
from unicodedata import normalize

from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Submenu
from gamenight.engine.play.language_menus import own_language
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.presenting.scene import Medium
from gamenight.engine.table.reactions import FEELINGS
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.message import NameOf, Words, joined, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, printable, quoted
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.lines.menus import Menus, Option, Question
from gamenight.server.lines.news import News, ending, overview
from gamenight.server.link import GOODBYE, Link

HELP = joined(
    "\n",
    (
        say("Type the number of a choice, then Enter. An empty line repeats the choices."),
        say(
            "When you reveal, you can put a reason after the number. As candidate, type mean TEXT "
            "to say what the pictures mean to you. As a watcher, guess along with guess ADCB."
        ),
        say(
            "At a table: menu for all that you can do, look, say TEXT, back, rounds, recap, rules, "
            "invite, leave, add NAME for another player here. React with laugh, wow, love or cheer."
        ),
        say("The host can also: skip NAME, kick NAME, give NAME, pause, resume, lock, unlock."),
        say(
            "At any time: join CODE, watch CODE, name NAME, code for your private rejoin code, "
            "rejoin CODE, history, help, quit."
        ),
    ),
)


class PlainConversation(LineConversation):
    def __init__(
        self, link: Link, connection: Connection, arrival: c.Command | None = None
    ) -> None:
        super().__init__(link, connection)
        self._arrival = arrival
        self._menus, self._news = Menus(connection), News()
        self._shown: ShownTable | None = None
        self._aside: Callable[[], Question] | None = None
        """What is asked in place of the lobby or the table, until it is answered."""
        self._offered: list[Option] = []
        self._asked: tuple[str, list[str]] = ("", [])
        self._busy = False

    def greet(self) -> None:
        name = self.connection.profile.name
        self._say(say("Welcome to gamenight, {name}. Type help at any time.", name=name))
        if code := self.connection.identity.rejoin_code:
            self._say(say("Your private rejoin code is {code}.", code=code))
        try:
            self._carry_out(
                partial(self.connection.do, self._arrival) if self._arrival else self._repeat
            )
        except Refusal as refusal:
            self.refuse(refusal.words)
            self._tell()

    def hear(self, line: bytes) -> None:
        try:
            text = clean(line.decode())
        except UnicodeDecodeError:
            raise Refusal(
                say("That line is not in UTF-8. Set your terminal to it, and try again.")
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

    def refuse(self, why: Words) -> None:
        self._say(why)

    def dismissed(self, why: Words) -> None:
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
        word = normalize("NFKC", word).lower().rstrip(".。")  # An input method types wide digits.
        commands: dict[str, Callable[[], c.Command]] = {
            "say": partial(c.Say, rest),
            "join": partial(c.Join, rest),
            "watch": partial(c.Watch, rest),
            "rejoin": partial(c.Rejoin, rest),
            "add": partial(c.AddPlayer, rest),
            "skip": lambda: c.Skip(self._seat_of(rest)) if rest else c.SkipSlow(),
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
            "quit": partial(self.end, GOODBYE),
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
        else:
            advice = say("Type a number from 1 to {last}, or type help.", last=len(numbers))
            if not numbers:
                advice = say("Wait for your move, or type help.")
            raise Refusal(sentences(say("{typed} is not a choice.", typed=quoted(word)), advice))

    def _repeat(self) -> None:
        self._asked = ("", [])

    def _back(self) -> None:
        if self._menus.path:
            self._menus.path.pop()
        elif self._aside:
            self._aside = None
        elif self._shown and self._shown.presenter:
            self._shown.presenter.small_steps.go_back()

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
        self._say(*overview(self._table()))
        self._repeat()

    def _rules(self) -> None:
        page = self._text(self._table().rules_page)
        self._write(*(line.lstrip("# ") for line in page.splitlines()))

    def _rounds(self) -> None:
        presenter = self._table().presenter
        if not (chapters := presenter.look_back() if presenter else []):
            raise Refusal(say("There is no earlier round to look back at."))
        self._say(*(line for chapter in chapters for line in (chapter.title, *chapter.lines)))

    def _recap(self, match: str = "") -> None:
        if not (history := self.connection.history()):
            raise Refusal(say("You have no finished game here."))
        facts = prompts.recap(self.connection, match or history[0].summary.id)
        self._say(*(joined(": ", fact) for fact in facts.items()))

    def _invite(self) -> None:
        if not (facts := prompts.invitation(self.connection, self._table().table)):
            raise Refusal(
                say("Only this terminal can reach this table. To invite friends, use host.")
            )
        self._say(*(joined(": ", fact) for fact in facts.items()))

    def _rename(self, name: str) -> None:
        self.connection.do(c.Name(name))
        self._say(say("In new games you will be {name}.", name=self.connection.profile.name))

    def _claim_of(self, name: str) -> c.Command:
        seat = self._seat_of(name)
        for offer in TableMenus(self.connection).claims():
            if isinstance(offer.command, c.GiveSeat) and offer.command.seat == seat:
                return offer.command
        raise Refusal(say("Nobody is asking you for that seat."))

    def _seat_of(self, name: str) -> int:
        names = [member.name.casefold() for member in TableMenus(self.connection).table.members]
        if name.casefold() not in names:
            raise Refusal(say("Nobody here is called {name}.", name=quoted(name)))
        return names.index(name.casefold())

    # Telling

    def _table(self) -> ShownTable:
        """As it stands now. Raises `Refusal` if they are at none."""
        if not (self._shown and self._shown.visit is self.connection.visit):
            self._shown = ShownTable(self.connection, Medium.LINES)
        self._shown.catch_up()
        return self._shown

    def _tell(self) -> None:
        self._shown = shown = self._table() if self.connection.visit else None
        self._say(*self._news.since_last(shown))
        if self._aside:
            words, self._offered = self._aside()
        else:
            words, self._offered = self._at_the_table(shown) if shown else self._in_the_lobby()
        question, labels = self._text(words), (self._text(each.label) for each in self._offered)
        numbered = [
            self._text(say("{number}. {choice}.", number=number, choice=label.rstrip(".。")))
            for number, label in enumerate(labels, 1)
        ]
        if numbered != self._asked[1]:
            self._write(question, *numbered)
        elif question != self._asked[0]:  # The same long list is not read out again.
            self._write(question)
        self._asked = (question, numbered)

    def _in_the_lobby(self) -> Question:
        entries = lobby_menus.everything(self.connection)
        return self._menus.ask(say("What would you like to do?"), entries)

    def _at_the_table(self, shown: ShownTable) -> Question:
        table, prompt = shown.table, prompts.prompt(shown.table)
        if table.status != "playing" or not (shown.presenter and shown.scene):
            role = say("You are the host.") if table.hosting else None
            return self._menus.ask(sentences(prompt, role), shown.menus.between_games())
        lines = [prompt]
        if table.my_move and shown.hint:
            lines.append(say("Hint: {hint}", hint=shown.hint))
        if table.my_move and (seconds := table.turn_seconds):
            lines.append(say("You have {seconds} seconds for each move.", seconds=seconds))
        if table.seat is not None and table.seat in table.waiting and shown.scene.controls:
            lines.append(say("{who}, it is your move.", who=NameOf(table.seat)))
        if not table.my_move and shown.menus.going_on():
            lines.append(say("To go on without whoever is slow, type skip."))
        options = [Option(each.label, partial(shown.use, each)) for each in shown.scene.controls]
        return shown.presenter.small_steps.question or joined("\n", lines), options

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
            own_language(self.connection),
        ]
        return self._menus.ask(say("The menu. Type back to close it."), entries)

    def _history(self) -> Question:
        def replay(match: str, _: str) -> None:
            game = self.connection.replay(match)
            lines = (*game.story(), *ending(game.game.presenter(game.match_view(-1))))
            self._write(*(self._text(line, game.summary.names) for line in lines))
            self._recap(match)

        history = self.connection.history()
        record = (*prompts.bests(self.connection, history), prompts.record_so_far(history))
        question, erase = self._menus.ask(joined("\n", record), [lobby_menus.ERASE])
        if self._menus.path:
            return question, erase
        games = [
            Option(
                joined(
                    ": ",
                    (prompts.finished_game(self.connection, seen), prompts.result_of(seen.summary)),
                ),
                partial(replay, seen.summary.id),
            )
            for seen in history
        ]
        return sentences(question, say("Type back to go back.")), games + erase

    def _text(self, words: Words | None, names: Sequence[str] = ()) -> str:
        """A bot is called one in words, since a screen reader would skip its mark."""
        language, members = (
            self.connection.language,
            self._shown.table.members if self._shown else (),
        )
        names = names or [
            language.text(say("{name} the bot", name=each.name)) if each.bot else each.name
            for each in members
        ]
        return language.text(words, names)

    def _say(self, *lines: Words) -> None:
        self._write(*map(self._text, lines))

    def _write(self, *texts: str) -> None:
        lines = (f"{printable(line)}\n" for text in texts for line in text.splitlines())
        if (data := "".join(lines).encode()) and not self._ended:
            self.link.write(data)
