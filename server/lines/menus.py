"""The model's menus as numbered choices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from gamenight.engine.play.commands import Command
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Choices, Entry, Offer, Submenu, known_by
from gamenight.engine.play.lobby_menus import taking_over
from gamenight.engine.words.message import Words, joined, say, sentences
from gamenight.engine.words.refusal import Refusal


@dataclass(frozen=True)
class Option:
    label: Words
    do: Callable[[str], object]
    """Takes whatever was typed after the number."""
    needs_text: bool = False


Question = tuple[Words | None, list[Option]]


class Menus:
    """It remembers the way down by label, since the entries are made afresh at each change."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.path: list[Words | str] = []
        self.unconfirmed: Offer | None = None

    def ask(self, question: Words | None, entries: Sequence[Entry], depth: int = 0) -> Question:
        wanted = self.path[depth] if depth < len(self.path) else None
        match next((entry for entry in entries if known_by(entry) == wanted), None):
            case Submenu(title=title, entries=inner):
                return self.ask(
                    say("{title}. Type back to go back.", title=title), inner, depth + 1
                )
            case Choices(label=label, offers=offers, fixed=False, many=many, help=help):
                question = sentences(
                    help, say("{setting}. Type back to keep it as it is.", setting=label)
                )
                return question, [self._choice(offer, many) for offer in offers]
        del self.path[depth:]
        return question, [option for entry in entries for option in self._options(entry)]

    def confirmation(self) -> Question | None:
        """It is asked before anything else, until it is answered."""
        if not ((offer := self.unconfirmed) and offer.caution):
            return None
        no = Option(offer.caution.no, lambda _: setattr(self, "unconfirmed", None))
        yes = Option(offer.caution.yes, lambda _: self._do(offer.command))
        return offer.caution.question, [no, yes]

    def _options(self, entry: Entry) -> Iterator[Option]:
        def go_down(_: str) -> None:
            self.path.append(known_by(entry))

        match entry:
            case Offer():
                do = partial(self.take, entry)
                yield Option(_with_detail(entry.label, entry.detail), do, bool(entry.blank))
            case Choices(fixed=False):
                yield Option(joined(": ", (entry.label, entry.value)), go_down)
            case Submenu(quick=None):
                yield Option(_with_detail(entry.label, entry.detail), go_down)
            case Submenu(quick=quick) if quick:
                yield Option(entry.label, lambda _: self._do(quick))
                yield Option(entry.title, go_down)

    def _choice(self, offer: Offer, many: bool) -> Option:
        label = say("{choice}, chosen", choice=offer.label) if offer.chosen else offer.label
        if offer.chosen and not many:
            return Option(label, lambda _: self.path.clear())
        return Option(label, partial(self.take, offer))

    def take(self, offer: Offer, text: str = "") -> None:
        if offer.blank and not text:
            advice = say("Type the number again, then your answer.")
            raise Refusal(sentences(offer.blank.question, advice))
        command = offer.filled(text)
        if question := offer if offer.caution else taking_over(self._connection, command):
            self.unconfirmed = question
        else:
            self._do(command)

    def _do(self, command: Command) -> None:
        self.unconfirmed = None
        self._connection.do(command)
        self.path.clear()


def _with_detail(label: Words, detail: Words | None) -> Words:
    return say("{label} ({detail})", label=label, detail=detail) if detail else label
