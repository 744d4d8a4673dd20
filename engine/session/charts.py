"""Figures as pictures. Every front end draws these, or tells them by their `lines`."""

from msgspec import Struct

from gamenight.engine.words.message import Words, joined, say


class Bar(Struct, frozen=True):
    label: Words
    share: float
    """How much of it is filled, from 0 to 1."""
    value: Words
    detail: Words | None = None

    @property
    def words(self) -> Words:
        return joined(": ", (self.label, joined("; ", (self.value, self.detail))))


class Chart(Struct, frozen=True):
    title: Words
    bars: tuple[Bar, ...]
    note: Words | None = None

    @property
    def lines(self) -> tuple[Words, ...]:
        return self.title, *(bar.words for bar in self.bars), *filter(None, [self.note])


class Grid(Struct, frozen=True):
    """How well the person of each row reads the person of each column."""

    title: Words
    names: tuple[str, ...]
    letters: tuple[str, ...]
    """What stands for each name over its column."""
    percents: tuple[tuple[int | None, ...], ...]
    """None where the one has not yet guessed about the other."""
    note: Words

    @property
    def lines(self) -> tuple[Words, ...]:
        """Whom each knows best."""
        rows = zip(self.names, self.percents, strict=True)
        best = ((name, max((x or 0, -n) for n, x in enumerate(row))) for name, row in rows)
        told = (
            say(
                "{who} knows {other} best: {share}",
                who=name,
                other=self.names[-n],
                share=percent(x),
            )
            for name, (x, n) in best
            if x
        )
        return self.title, *told

    @staticmethod
    def shade(percent: int) -> int:
        """From 0, which is no better than luck, to 3."""
        return sum(percent >= each for each in (35, 50, 70))


def percent(number: float) -> Words:
    return say("{number}%", number=round(number))
