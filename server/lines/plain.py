"""Play in sentences and numbered choices, with no escape codes. It is made for screen readers."""

from collections.abc import Callable, Sequence
from functools import partial
from unicodedata import normalize

from gamenight.engine.play import commands as c
from gamenight.engine.play import finished_games, lobby_menus, prompts, ways_in
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Submenu
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.presenting.scene import Medium
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.message import Words, joined, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, printable, quoted
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.lines.menus import Menus, Option, Question
from gamenight.server.lines.news import News, ending, overview
from gamenight.server.lines.questions import Questions
from gamenight.server.lines.typed_commands import HELP, offer_for
from gamenight.server.link import GOODBYE, Link

_TALLEST_SCREEN = 100


class PlainConversation(LineConversation):
    def __init__(
        self, link: Link, connection: Connection, arrival: c.Command | None = None
    ) -> None:
        super().__init__(link, connection)
        self._arrival = arrival
        self._menus, self._news = Menus(connection), News()
        self._questions = Questions(connection, self._menus)
        self._shown: ShownTable | None = None
        self._side_question: Callable[[], Question] | None = None
        """What is asked in place of the lobby or the table, until it is answered."""
        self._offered: list[Option] = []
        self._asked: tuple[str, list[str]] = ("", [])
        self._claims: list[Words] = []
        self._uncovered_for: int | None = None
        self._busy = False

    def greet(self) -> None:
        name = self.connection.profile.name
        self._say(say("Welcome to gamenight, {name}. Type help at any time.", name=name))
        if code := self.connection.identity.rejoin_code:
            self._say(say("Your private rejoin code is {code}.", code=code))
        if not self._arrival and self.connection.lacks_a_code:
            self._side_question = self._questions.for_a_code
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
        self._ask_instead(None)
        self._tell()

    def report(self) -> None:
        # The list of tables is not read out again each time it changes.
        if self._busy:
            return
        if self.connection.visit:
            self._tell()
        else:
            self._tell_of_new_claims()

    # Hearing

    def _do(self, text: str) -> None:
        word, _, rest = text.partition(" ")
        word = normalize("NFKC", word).lower().rstrip(".。")  # An input method types wide digits.
        words: dict[str, Callable[[], object]] = {
            "": self._repeat,
            "help": partial(self._say, HELP),
            "quit": partial(self.end, GOODBYE),
            "back": self._back,
            "menu": partial(self._ask_instead, self._questions.table_menu),
            "history": partial(self._ask_instead, partial(self._questions.history, self._replay)),
            "leave": self._leave,
            "look": self._look,
            "rules": self._rules,
            "rounds": self._rounds,
            "recap": self._recap,
            "invite": self._invite,
            "code": lambda: self._say(*ways_in.way_back(self.connection)),
            "name": partial(self._rename, rest),
        }
        numbers = {str(number): option for number, option in enumerate(self._offered, 1)}
        if word in numbers:
            numbers[word].do(rest)
            is_open = self._menus.path or self._menus.unconfirmed
            self._side_question = self._side_question if is_open else None
            self._repeat()
        elif offer := offer_for(self.connection, word, rest):
            self._menus.take(offer)
            self._side_question = None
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
        if self._menus.unconfirmed:
            self._menus.unconfirmed = None
        elif self._menus.path:
            self._menus.path.pop()
        elif self._side_question:
            self._side_question = None
        elif self._shown and self._shown.presenter:
            self._shown.presenter.small_steps.go_back()

    def _ask_instead(self, question: Callable[[], Question] | None) -> None:
        self._side_question, self._menus.unconfirmed = question, None
        self._menus.path.clear()
        self._repeat()

    def _ask_about(self, menu: Submenu) -> None:
        self._ask_instead(partial(self._menus.ask, menu.intro, menu.entries))

    def _leave(self) -> None:
        self._ask_instead(None)
        self._menus.take(TableMenus(self.connection).leaving())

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
        self._say_facts(finished_games.recap(self.connection, match or history[0].summary.id))

    def _replay(self, match: str, _: str) -> None:
        game = self.connection.replay(match)
        lines = (*game.story(), *ending(game.game.presenter(game.match_view(-1))))
        self._write(*(self._text(line, game.summary.names) for line in lines))
        self._recap(match)

    def _invite(self) -> None:
        if not (facts := ways_in.invitation(self.connection, self._table().table)):
            raise Refusal(
                say("Only this terminal can reach this table. To invite friends, use host.")
            )
        self._say_facts(facts)

    def _rename(self, name: str) -> None:
        self.connection.do(c.Name(name))
        self._say(say("In new games you will be {name}.", name=self.connection.profile.name))

    # Telling

    def _table(self) -> ShownTable:
        """As it stands now. Raises `Refusal` if they are at none."""
        if not (self._shown and self._shown.visit is self.connection.visit):
            self._shown = ShownTable(self.connection, Medium.LINES)
        self._shown.catch_up()
        return self._shown

    def _tell(self) -> None:
        self._shown = shown = self._table() if self.connection.visit else None
        self._scroll_a_secret_away(shown)
        self._say(*self._news.since_last(shown))
        if confirmation := self._menus.confirmation():
            words, self._offered = confirmation
        elif self._side_question:
            words, self._offered = self._side_question()
        else:
            words, self._offered = (
                self._questions.at_the_table(shown) if shown else self._questions.in_the_lobby()
            )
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

    def _scroll_a_secret_away(self, shown: ShownTable | None) -> None:
        """On a shared terminal, before the next player looks. Plain lines cannot clear a screen."""
        before, self._uncovered_for = self._uncovered_for, shown.uncovered_for if shown else None
        if before not in (None, self._uncovered_for):
            self._write("\n" * _TALLEST_SCREEN)

    def _tell_of_new_claims(self) -> None:
        heard, self._claims = self._claims, prompts.claims_elsewhere(self.connection)
        self._say(*(each for each in self._claims if each not in heard))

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

    def _say_facts(self, facts: ways_in.Facts) -> None:
        self._say(*(joined(": ", fact) for fact in facts.items()))

    def _write(self, *texts: str) -> None:
        lines = (f"{printable(line)}\n" for text in texts for line in text.splitlines())
        if (data := "".join(lines).encode()) and not self._ended:
            self.link.write(data)
