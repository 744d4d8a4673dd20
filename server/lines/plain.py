"""Play in sentences and numbered choices, with no escape codes. It is made for screen readers."""

import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from unicodedata import normalize

from msgspec.structs import replace

from gamenight.engine.game.controls import Close, Control, Open
from gamenight.engine.game.match_view import BOT_MARK
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Medium
from gamenight.engine.game.story import Chapter, next_line, since
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games, questions
from gamenight.engine.session.charts import Chart, Grid
from gamenight.engine.session.lobby_screen import JOIN, alerts_about
from gamenight.engine.session.screen import Facts, GroupScreen, Prose, ReplayScreen, Screen
from gamenight.engine.session.screens import Screens
from gamenight.engine.session.session import Session
from gamenight.engine.session.table_screen import ShownTable
from gamenight.engine.words.message import Verbatim, Words, one_or_another, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, printable, quoted
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.lines.menus import Menus, advice
from gamenight.server.lines.news import News, ending, overview
from gamenight.server.lines.typed_commands import control_for, help_for
from gamenight.server.link import GOODBYE, Link

_TALLEST_SCREEN = 100
_MOST_RETOLD = 40
_A_BOTS_NAME = re.compile(rf"([^\W\d]+){BOT_MARK}")
_FOR_A_CODE = say("Type the table's four-letter code. With no code, type back.")
_NOBODY_CAN_JOIN = say(
    "Only this terminal can reach this table. "
    "To invite friends, quit and run: gamenight host --plain"
)


class PlainConversation(LineConversation):
    def __init__(self, link: Link, session: Session, arrival: c.Command | None = None) -> None:
        super().__init__(link, session, arrival)
        self.screens, self._menus, self._news = Screens(session, Medium.LINES), Menus(), News()
        self.offered: list[Control] = []
        """The numbered choices."""
        self._latest: deque[Words] = deque(maxlen=_MOST_RETOLD)
        """The news since their last choice."""
        self._moved_at: tuple[str, int] = ("", 0)
        """The match, and the line of its story, at their last choice."""
        self._advised: set[Words] = set()
        self._in_full = False
        self._asked: tuple[str, list[str]] = ("", [])
        self._alerts: tuple[Words, ...] = ()
        self._uncovered_for: int | None = None
        self._greeted_by: object = None

    def greet(self) -> None:
        name = self.session.profile.name
        self._say(say("Welcome to gamenight, {name}. Type help at any time.", name=name))
        if code := self.session.player.rejoin_code:
            self._say(say("Your private rejoin code is {code}.", code=code))
        if not self._arrival and self.session.lacks_a_code:
            blank = replace(questions.TABLE_CODE, question=_FOR_A_CODE)
            self.screens.ask(questions.for_text(replace(JOIN, blank=blank)))
        try:
            self._carry_out(
                partial(self.screens.do, self._arrival) if self._arrival else self._ask_again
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
        self._do_without_reports(request)
        self._tell()

    def refuse(self, why: Words) -> None:
        self._say(why)

    def dismissed(self, why: Words) -> None:
        self._say(why)
        self._ask_again()
        self._tell()

    def report(self) -> None:
        # The list of tables is not read out again each time it changes.
        if self.session.at_table or self.session.in_group:
            self._tell()
        else:
            self._tell_of_new_alerts()

    # Hearing

    def _do(self, text: str) -> None:
        word, _, rest = text.partition(" ")
        word = normalize("NFKC", word).lower().rstrip(".。")  # An input method types wide digits.
        words: dict[str, Callable[[], object]] = {
            "": self._ask_in_full,
            "repeat": self._repeat,
            "more": self._more,
            "scores": lambda: self._say(*self._presenter().scores()),
            "hint": lambda: self._say(
                self._presenter().hint() or say("There is no hint for this.")
            ),
            "help": lambda: self._say(help_for(self.screens)),
            "quit": partial(self.end, GOODBYE),
            "back": self._back,
            "menu": partial(self._open, "menu"),
            "history": partial(self._open, "history"),
            **{name: partial(self._read_out, name) for name in ("rules", "invite", "code")},
            "look": self._look,
            "rounds": self._rounds,
            "recap": self._recap,
            "name": partial(self._rename, rest),
        }
        numbers = self._numbers()
        if control := control_for(self.screens, word, rest):
            self._press(control, rest)
        elif word in words:
            words[word]()
        elif control := self._understood(text):
            self._choose(control, "")
        elif word in numbers:
            self._choose(numbers[word], rest)
        elif len(self.offered) == 1 and self.offered[0].blank and not self.offered[0].asks_why:
            self._choose(self.offered[0], text)
        elif not numbers and self.screens.table and self.screens.table.table.paused:
            raise Refusal(say("The game is paused."))
        else:
            wrong = say("{typed} is not a choice.", typed=quoted(word))
            raise Refusal(sentences(wrong, _what_to_type(numbers)))

    def _numbers(self) -> dict[str, Control]:
        """A game may fix the number of a choice, by its key."""
        return {
            each.key
            if each.step is not None and each.key.isdigit() and self._at_the_game
            else str(number): each
            for number, each in enumerate(self.offered, 1)
        }

    @property
    def _at_the_game(self) -> bool:
        """Whether no menu, question or cover lies over it."""
        shown = self.screens.table
        return bool(shown and shown.presenter and not (shown.covered or self.screens.shown[1:]))

    def _understood(self, text: str) -> Control | None:
        line = normalize("NFKC", text).rstrip(".。")
        return self._presenter().understand(line) if self._at_the_game else None

    def _choose(self, control: Control, text: str) -> None:
        match = self._presenter().match if self._at_the_game else None
        self._press(control, text)
        if match:
            self._moved_at = (match.id, next_line(match.story))
            self._latest.clear()
        self._ask_again()

    def _press(self, control: Control, text: str) -> None:
        """Once a command is done, the menus close."""
        if self.screens.press(control, text or None):
            self.screens.close_all()
        if not callable(control.request):
            self._menus.path.clear()

    def _ask_again(self) -> None:
        self._asked = ("", [])

    def _ask_in_full(self) -> None:
        self._in_full = True
        self._ask_again()

    def _repeat(self) -> None:
        self._say(*self._latest)
        self._ask_in_full()

    def _more(self) -> None:
        presenter, (match, line) = self._presenter(), self._moved_at
        story = presenter.match.story
        lines = since(story, line if match == presenter.match.id else 0) or story[-1:]
        self._say(*map(presenter.read_out, lines[-_MOST_RETOLD:]))
        self._ask_in_full()

    def _back(self) -> None:
        if self._menus.path:
            self._menus.path.pop()
        elif self.screens.shown[1:]:
            self.screens.press(Control(Verbatim("back"), Close()))
        elif self.screens.table and self.screens.table.presenter:
            self.screens.table.presenter.go_back()

    def _open(self, name: str) -> None:
        self.screens.close_all()
        self._menus.path.clear()
        self._ask_again()
        if name != "menu" or self.screens.table:
            self.screens.press(Control(Verbatim(name), Open(name)))

    def _read_out(self, name: str) -> None:
        if name != "code" and not (name == "invite" and self.session.in_group):
            self._table()
        self._say_the_parts(self.screens.dialog_over(Open(name), self.screens.shown[0]))

    def _look(self) -> None:
        if isinstance(beneath := self.screens.shown[0], GroupScreen):
            self._say_the_parts(beneath)
        else:
            self._say(*overview(self._table()))
        self._ask_in_full()

    def _rounds(self) -> None:
        presenter = self._table().presenter
        if not (chapters := presenter.look_back() if presenter else []):
            raise Refusal(say("There is no earlier round to look back at."))
        self._say(*(line for chapter in chapters for line in (chapter.title, *chapter.lines)))

    def _recap(self, match: str = "") -> None:
        if not (history := self.session.history()):
            raise Refusal(say("You have no finished game here."))
        self._say(*finished_games.recap(self.session, match or history[0].summary.id).lines)

    def _rename(self, name: str) -> None:
        self.session.do(c.Name(name))
        self._say(say("In new games you will be {name}.", name=self.session.profile.name))

    # Telling

    def _table(self) -> ShownTable:
        if not self.screens.table:
            raise Refusal(say("You are not at a table."))
        return self.screens.table

    def _presenter(self) -> AnyPresenter:
        if not (presenter := self._table().presenter):
            raise Refusal(say("The game has not started yet."))
        return presenter

    def _tell(self) -> None:
        self.screens.catch_up()
        self._say(*filter(None, [self.screens.refusal]))
        self._scroll_a_secret_away(self.screens.table)
        self._say(*(news := self._news.since_last(self.screens.table)))
        self._latest.extend(news)
        beneath, top = self.screens.shown[0], self.screens.shown[-1]
        if isinstance(beneath, GroupScreen) and beneath.id is not self._greeted_by:
            self._say(
                say(
                    "You are in the group {name}. Type look to hear how it stands.",
                    name=beneath.title,
                )
            )
        self._greeted_by = beneath.id
        if isinstance(top, ReplayScreen) or (self.screens.dialog and not any(top.every_control())):
            self._say_the_parts(top)
            self.screens.close_all()
        self._ask()

    def _ask(self) -> None:
        shown, in_full, self._in_full = self.screens.shown, self._in_full, False
        words, self.offered = self._menus.ask(shown, in_full=in_full)
        labels = {n: self._bots_named(self._text(_label(x))) for n, x in self._numbers().items()}
        question = self._text(words)
        numbered = [
            self._text(say("{number}. {choice}.", number=number, choice=label.rstrip(".。")))
            for number, label in labels.items()
        ]
        tips = [each for each in advice(shown[-1]) if each not in self._advised]
        self._advised.update(tips)
        before, self._asked = self._asked, (question, numbered)
        if self._asked != before:
            self._write(question)
        self._say(*tips)
        if numbered != before[1]:  # The same long list is not read out again.
            self._write(*numbered)

    def _say_the_parts(self, screen: Screen) -> None:
        if isinstance(screen, ReplayScreen):
            game = screen.replay
            lines = (*game.story(), *ending(game.game.presenter(game.match_view(-1))))
            names = [self._bots_named(name) for name in game.summary.names]
            self._write(*(self._text(line, names) for line in lines))
            self._recap(game.summary.id)
        for part in screen.parts:
            match part:
                case Prose(markdown):
                    self._write(*(line.lstrip("# ") for line in self._text(markdown).splitlines()))
                case Chapter(title, lines):
                    self._say(title, *lines)
                case Facts(()):
                    self._say(_NOBODY_CAN_JOIN)
                case Facts() | Chart() | Grid():
                    self._say(*part.lines)
                case _ if isinstance(part, Words):
                    self._say(part)

    def _scroll_a_secret_away(self, shown: ShownTable | None) -> None:
        """On a shared terminal, before the next player looks. Plain lines cannot clear a screen."""
        before, self._uncovered_for = self._uncovered_for, shown.uncovered_for if shown else None
        if before not in (None, self._uncovered_for):
            self._write("\n" * _TALLEST_SCREEN)

    def _tell_of_new_alerts(self) -> None:
        heard, self._alerts = self._alerts, alerts_about(self.session.claims_to_answer())
        self._say(*(each for each in self._alerts if each not in heard))

    def _text(self, words: Words | None, names: Sequence[str] = ()) -> str:
        """A bot is called one in words, since a screen reader would skip its mark."""
        language = self.session.language
        holders = self.screens.table.table.seats if self.screens.table else ()
        names = names or [
            language.text(say("{name} the bot", name=each.name)) if each.bot else each.name
            for each in holders
        ]
        return language.text(words, names)

    def _bots_named(self, text: str) -> str:
        """For names that come with the mark already on them."""
        return _A_BOTS_NAME.sub(lambda x: self._text(say("{name} the bot", name=x[1])), text)

    def _say(self, *lines: Words) -> None:
        self._write(*map(self._text, lines))

    def _write(self, *texts: str) -> None:
        lines = (f"{printable(line)}\n" for text in texts for line in text.splitlines())
        if (data := "".join(lines).encode()) and not self._ended:
            self.link.write(data)


def _label(control: Control) -> Words:
    label, detail = control.label, control.detail
    return say("{label} ({detail})", label=label, detail=detail) if detail else label


def _what_to_type(numbers: Collection[str]) -> Words:
    if not numbers:
        return say("Wait for your move, or type help.")
    if str(len(numbers)) == max(numbers, key=int):
        return say("Type a number from 1 to {last}, or type help.", last=len(numbers))
    return say("Type {numbers}, or type help.", numbers=one_or_another(numbers))
