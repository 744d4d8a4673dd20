"""A TOML file as a person wrote it. Each table knows its lines, so a mistake can name one."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from gamenight.engine.reading.spelling import NO, YES
from gamenight.engine.words.fields import Field
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, quoted

_Lines = list[tuple[int, str]]
_ADVICE = {
    "Invalid value": 'Put text in quotes, like "this".',
    "Expected newline": "Inside a text, write speech marks as 'this' or “this”.",
    "Cannot overwrite": "Each card begins with [[card]], and each outcome with [[card.outcome]].",
    "Cannot declare": "Write [[card]], [[card.outcome]] and [[stretch]] with double brackets.",
    "Illegal character": "Keep a text on one line, and end it with a quote.",
    "Unclosed array": "Put a comma after each text in a list, and end the list with ].",
}
MOST_ENTRIES, DEEPEST, _MOST_MISTAKES = 10_000, 8, 50
_TEXT_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:[^\\]|\\.)*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|\#[^\n]*"""
)
_LIST_HEADER = re.compile(r"(?im)^[ \t]*(\[\[[\w. \t]*\]\]|\[(card|stretch)\.[\w. \t]*\])")


class TooManyMistakes(Exception):
    """Reading on would only take long."""


class Mistakes(list[tuple[int, str]]):
    """Each with its line. All of a file's are gathered, so that they can be mended in one go."""

    def as_lines(self, file: object) -> str:
        return "\n".join(f"{file}: line {n}: {what}" for n, what in sorted(set(self)))

    def refuse_if_any(self, file: object) -> None:
        if self:
            raise Refusal(self.as_lines(file))


def advice_for(error: Exception, text: str) -> str:
    """The TOML reader's complaint, with the line that it means and what usually mends it."""
    said, found = str(error)[:200], re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    advice = next((each for words, each in _ADVICE.items() if words in said), "")
    if re.search(r"=[\s\[]*[“”„‘«]", line):
        advice = 'Use straight quotes, like "this".'
    return "\n".join(filter(None, (f"{said}.", line and f"That line is: {line[:100]}", advice)))


class TomlTable:
    """Keys may be in any case. A wrong value is noted in `mistakes`, and reading goes on."""

    def __init__(
        self, values: dict[str, Any], lines: _Lines, mistakes: Mistakes, header: str = ""
    ) -> None:
        self._lines, self._header, self.mistakes = lines, header, mistakes
        self._values: dict[str, Any] = {}
        for key, value in values.items():
            if self._values.setdefault(key.lower(), value) != value:
                self.fault(key.lower(), f"{quoted(key)} is set twice, with other capitals.")

    @classmethod
    def of(cls, text: str) -> "TomlTable":
        """Raises `Refusal` past a limit, and `TOMLDecodeError`."""
        _check_the_limits(text)
        # To TOML, [[stretch]] and [[Stretch]] would be two lists, and their order would be lost.
        text = _LIST_HEADER.sub(lambda header: header[0].lower(), text)
        lines = enumerate(text.lower().split("\n"), 1)
        with_keys = [(n, line) for n, line in lines if n == 1 or "=" in line or "[" in line]
        return cls(tomllib.loads(text), with_keys, Mistakes())

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def get(self, key: str, default: object = None) -> Any:
        return self._values.get(key, default)

    def line_of(self, key: str) -> int:
        """With no such key, it is the table's first."""
        return self._from(key)[0][0]

    def fault(self, key: str, what: str) -> None:
        self.mistakes.append((self.line_of(key), what))
        if len(self.mistakes) == _MOST_MISTAKES:
            raise TooManyMistakes

    @contextmanager
    def checking(self, key: str) -> Iterator[None]:
        """A refusal within is noted as a mistake at that key."""
        try:
            yield
        except Refusal as refusal:
            self.fault(key, str(refusal))

    def allow_only(self, keys: Collection[str], place: str = "") -> None:
        for key in (each for each in self._values if each not in keys):
            what = f"unknown key {quoted(key)}. Use {', '.join(keys)}."
            self.fault(key, f"{place}: {what}" if place else what)

    def text(self, key: str, cells: int, default: str | None = None) -> str:
        if key not in self and default is not None:
            return default
        with self.checking(key):
            if not isinstance(value := self.get(key, ""), str | int):
                raise Refusal(f"{key} must be text, in quotes.")
            return checked(str(value), Field.in_a_file(key, cells))
        return "?"

    def number(self, key: str, least: int, most: int) -> int:
        """0 if there is none."""
        written = str(self.get(key, 0)).strip().replace("−", "-")
        if re.fullmatch(r"[+-]?[0-9]{1,6}", written) and least <= int(written) <= most:
            return int(written)
        self.fault(key, f"{key} must be a whole number from {least} to {most}.")
        return 0

    def says_yes(self, key: str) -> bool:
        written = str(self.get(key, "")).strip().lower().removesuffix("\ufe0f")
        if written not in YES + NO:
            self.fault(key, f"{key} must be yes or no, and not {quoted(written)}.")
        return written in YES

    def one_of(self, key: str, choices: Collection[str], default: str) -> Any:
        if (written := str(self.get(key, default)).strip().lower()) not in choices:
            self.fault(key, f"unknown {key} {quoted(written)}. Use one of {', '.join(choices)}.")
            return default
        return written

    def table(self, key: str) -> "TomlTable":
        """An empty one if there is none."""
        if not isinstance(values := self.get(key, {}), dict):
            self.fault(key, f"{key} must be a table, not a single value.")
            values = {}
        return TomlTable(values, self._from(key), self.mistakes, self._header)

    def tables(self, key: str) -> list["TomlTable"]:
        header = f"{self._header}.{key}".lstrip(".")
        every = self.get(key, [])
        if not (isinstance(every, list) and all(isinstance(each, dict) for each in every)):
            self.fault(key, f"each {key} begins with [[{header}]], with double brackets.")
            return []
        begins = re.compile(rf"\s*\[\[\s*{re.escape(header)}\s*\]\]", re.IGNORECASE)
        starts = [at for at, (_, line) in enumerate(self._lines) if begins.match(line)]
        spans = [self._lines[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False)]
        if len(spans) != len(every):  # They are written in braces.
            spans = [self._from(key)] * len(every)
        return [TomlTable(*each, self.mistakes, header) for each in zip(every, spans, strict=True)]

    def _from(self, key: str) -> _Lines:
        """Its lines, from the first that sets this key."""
        sets = rf'[^#"]*(?<![\w-])"?{re.escape(key[:200])}"?\s*[=.\]]'
        having = ((at, line) for at, (_, line) in enumerate(self._lines) if key and key in line)
        found = (at for at, line in having if re.match(sets, line))
        return self._lines[next(found, 0) :]


def _check_the_limits(text: str) -> None:
    """Before the TOML reader, whose time and memory grow far faster than a file's depth."""
    bare = _TEXT_OR_COMMENT.sub("", text)
    if sum(map(bare.count, "=,[")) > MOST_ENTRIES:
        raise Refusal(f"it has more than the limit of {MOST_ENTRIES:,} keys, values and tables.")
    nesting = accumulate(1 if each in "[{" else -1 for each in re.findall(r"[][{}]", bare))
    dots = (each.count(".") + 1 for each in re.split(r"[=,\n]", bare))
    if max((*nesting, *dots)) > DEEPEST:
        raise Refusal(f"a key or a list in it is deeper than the limit of {DEEPEST} levels.")
