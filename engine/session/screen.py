"""What a front end is given to draw. It lays a Screen out, and decides nothing.

A session shows a pile of them: the lobby, a group or a table, and over that any replay, dialog or
question.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct

from gamenight.engine.game.controls import Control, Entry, Open, controls_in
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Scene
from gamenight.engine.game.story import Chapter
from gamenight.engine.session.charts import Chart, Grid
from gamenight.engine.session.replay import Replay
from gamenight.engine.session.view import TableView
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.record import Remark
from gamenight.engine.words.message import Words, joined, say, say_in


class Prose(Struct, frozen=True):
    markdown: Words


class Facts(Struct, frozen=True):
    """Commands, links and codes, under their headings."""

    each: tuple[tuple[Words, str], ...]

    @classmethod
    def of(cls, facts: dict[Words, str]) -> "Facts":
        """Without those that are empty."""
        return cls(tuple(each for each in facts.items() if each[1]))

    @property
    def lines(self) -> list[Words]:
        return [joined(": ", each) for each in self.each]


class QrCode(Struct, frozen=True):
    link: str
    caption: Words | None = None


@dataclass(frozen=True, kw_only=True)
class Screen:
    """By itself it is a dialog or a question. The others add to it."""

    name: str
    title: Words
    prompt: Words | None = None
    parts: tuple[Words | Prose | Facts | QrCode | Chapter | Chart | Grid, ...] = ()
    """What there is to read."""
    controls: tuple[Control, ...] = ()
    """What calls for attention now. Each is a key in a terminal and a button on a page."""
    menu: tuple[Entry, ...] = ()
    """What is laid out as a list."""
    shortcuts: tuple[Control, ...] = ()
    """What is always at hand, such as the chat and the table's menu."""
    id: object = field(default=None, compare=False)
    """It stays the same from one change to the next, for as long as this screen is open."""

    def every_control(self) -> Iterator[Control]:
        return controls_in((*self.controls, *self.menu, *self.shortcuts))


class Box(NamedTuple):
    """A game on the lobby's shelf."""

    game: AnyGame
    quick_start: Control
    new_table: Control


@dataclass(frozen=True, kw_only=True)
class LobbyScreen(Screen):
    greeting: Words
    boxes: tuple[Box, ...]
    own_tables: tuple[Control, ...]
    """After their groups."""
    listed_tables: tuple[Control, ...]
    alerts: tuple[Words, ...]

    def every_control(self) -> Iterator[Control]:
        yield from (box.quick_start for box in self.boxes)
        yield from (box.new_table for box in self.boxes)
        yield from (*self.own_tables, *self.listed_tables, *super().every_control())


class Knock(NamedTuple):
    """Someone is waiting for the host's answer."""

    question: Words
    answers: tuple[Control, ...]


@dataclass(frozen=True, kw_only=True)
class GroupScreen(Screen):
    """For a session that is in a group, and at none of its tables."""

    game: AnyGame
    ways_in: Facts
    qr_code: QrCode | None
    """While the room is still coming in."""
    knock: Knock | None

    def every_control(self) -> Iterator[Control]:
        yield from self.knock.answers if self.knock else ()
        yield from super().every_control()


@dataclass(frozen=True, kw_only=True)
class TableScreen(Screen):
    """With no scene it is the waiting room, whose options are its menu."""

    table: TableView
    presenter: AnyPresenter | None
    scene: Scene[Any] | None
    covered: bool
    """Whether a shared device must first be passed to whoever is to move."""
    my_move: bool
    ending: bool
    has_a_result: bool
    """Whether the ending has got as far as who won."""
    shows_photos: bool
    knock: Knock | None
    notes: tuple[Words, ...]
    """What is worth a line under the prompt, the most pressing first."""
    hint: Words | None
    announcement: Words | None
    """What has happened out of the ordinary, for as long as it matters."""
    time_left: Words | None
    loss: Words | None
    """What the latest change cost the player, such as a half-made move."""
    news: Words | None
    """Who began to watch with the latest change."""
    remarks: tuple[Remark, ...]
    """Those that are new enough to show beside the game."""
    unread: int
    reactions: tuple[Reaction, ...]

    @property
    def game(self) -> AnyGame:
        return self.table.game

    def every_control(self) -> Iterator[Control]:
        if self.scene and not self.covered:
            yield from dict.fromkeys((*self.scene.controls, *self.scene.buttons))
        yield from self.knock.answers if self.knock else ()
        yield from super().every_control()


@dataclass(frozen=True, kw_only=True)
class ReplayScreen(Screen):
    replay: Replay
    presenter: AnyPresenter
    scene: Scene[Any]
    step: int
    at_the_end: bool
    jumps: tuple[Control, ...]
    """To each chapter, and to the ending. The one that is shown is chosen."""

    @property
    def game(self) -> AnyGame:
        return self.replay.game


RECAP = Control(say("Recap"), Open("recap"), keys=("v",), verb=say_in("key", "recap"))


# What their controls ask of the session itself


class Uncover(Struct, frozen=True):
    seat: int


class SkipAhead(Struct, frozen=True):
    """Cut an animation short."""


class OpenReplay(Struct, frozen=True):
    match: str
    at_the_end: bool = False


class GoToStep(Struct, frozen=True):
    step: int
