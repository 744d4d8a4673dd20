"""The model's menus as numbered choices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from gamenight.engine.play.commands import Command
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Choices, Entry, Offer, Submenu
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
        self.path: list[Words] = []

    def ask(self, question: Words | None, entries: Sequence[Entry], depth: int = 0) -> Question:
        wanted = self.path[depth] if depth < len(self.path) else None
        match next((entry for entry in entries if entry.label == wanted), None):
            case Submenu(title=title, entries=inner):
                return self.ask(
                    say("{title}. Type back to go back.", title=title), inner, depth + 1
                )
            case Choices(label=label, offers=offers, fixed=False, many=many):
                question = say("{setting}. Type back to keep it as it is.", setting=label)
                return question, [self._choice(offer, many) for offer in offers]
            case Offer(caution=caution, command=command) if caution:
                no = Option(caution.no, lambda _: self.path.pop())
                return caution.question, [no, Option(caution.yes, lambda _: self._do(command))]
        del self.path[depth:]
        return question, [option for entry in entries for option in self._options(entry)]

    def _options(self, entry: Entry) -> Iterator[Option]:
        def go_down(_: str) -> None:
            self.path.append(entry.label)

        match entry:
            case Offer():
                do = go_down if entry.caution else partial(self._take, entry)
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
        return Option(label, partial(self._take, offer))

    def _take(self, offer: Offer, text: str) -> None:
        if offer.blank and not text:
            advice = say("Type the number again, then your answer.")
            raise Refusal(sentences(offer.blank.question, advice))
        self._do(offer.filled(text))

    def _do(self, command: Command) -> None:
        self._connection.do(command)
        self.path.clear()


def _with_detail(label: Words, detail: Words | None) -> Words:
    return say("{label} ({detail})", label=label, detail=detail) if detail else label
