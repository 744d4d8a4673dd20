"""A finished game, move by move, and the file that carries one to another machine."""

import dataclasses
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from gamenight.engine.art.art import Jpeg
from gamenight.engine.game.codec import Photos, encode_naming_photos
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.match_view import (
    BOT_MARK,
    AnyMatchView,
    MatchView,
    SeatView,
    letters_for,
    marked,
)
from gamenight.engine.game.story import StoryLine, next_line, since
from gamenight.engine.session.view import blurbs_of
from gamenight.engine.table.match import Match, read_move
from gamenight.engine.table.record import Summary
from gamenight.engine.words.fields import NAME_CELLS, Field
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Words, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean, quoted

FILE_VERSION = 3
LARGEST_FILE = 1024 * 2**20
_DAMAGED = say("This saved game is damaged: its moves do not add up.")


class _Header(msgspec.Struct):
    format: Literal["gamenight-replay"]
    version: int


class _File(_Header):
    summary: Summary
    moves: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1, max_length=50_000)]
    photos: dict[str, bytes] = msgspec.field(default_factory=dict)
    """Each once, by its digest. Version 1 had them in its moves."""


class Replay:
    def __init__(
        self,
        games: Mapping[str, AnyGame],
        summary: Summary,
        moves: Sequence[bytes],
        photos: Photos,
        seat: int | None = None,
    ) -> None:
        if summary.game not in games:
            raise Refusal(
                say("This is a game of {game}, which is not installed.", game=quoted(summary.game))
            )
        self.game, self.summary = games[summary.game], summary
        self.names = [marked(name, n in summary.bots) for n, name in enumerate(summary.names)]
        self._seat = seat
        try:
            self._moves = [read_move(self.game, each, photos) for each in moves]
            self._play_through()
            self._steps[-1].check_players(len(self.names))
        except Exception:
            raise Refusal(_DAMAGED) from None

    def _play_through(self) -> None:
        """The story is kept once, and not with each step."""
        self._steps, self._story = list[Match](), list[StoryLine]()
        match = Match(self.game)
        for events in self._moves:
            match = match.after(events)
            self._story += since(match.story, next_line(self._story))
            self._steps.append(match := dataclasses.replace(match, story=match.story[-1:]))

    @classmethod
    def from_file(cls, games: Mapping[str, AnyGame], data: bytes) -> "Replay":
        try:
            version = msgspec.json.decode(data, type=_Header).version
            if not 1 <= version <= FILE_VERSION:
                raise Refusal(f"This replay has format {version}. It needs a newer gamenight.")
            file = msgspec.json.decode(data, type=_File)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"This is not a gamenight replay: {clean(str(error))[:100]}") from None
        summary = replace(file.summary, names=tuple(map(_stored_name, file.summary.names)))
        replay = cls(games, summary, list(map(bytes, file.moves)), file.photos.__getitem__)
        try:
            replay._check()
        except Exception:
            raise Refusal(_DAMAGED) from None
        for photo in encode_naming_photos(replay._moves)[1] if version > 1 else ():
            if Jpeg.of(file.photos.get(photo.digest, b"")) != photo:
                raise Refusal("This saved game is damaged: a photo is missing or has changed.")
        return replay

    def to_file(self) -> bytes:
        encoded = list(map(encode_naming_photos, self._moves))
        moves = [msgspec.Raw(move) for move, _ in encoded]
        photos = {photo.digest: photo.data for _, named in encoded for photo in named}
        file = _File("gamenight-replay", FILE_VERSION, self.summary, moves, photos)
        return msgspec.json.encode(file)

    def __len__(self) -> int:
        return len(self._steps)

    def view(self, step: int) -> Any:
        return self.game.view(self._steps[step].state, self._seat)

    def match_view(self, step: int) -> AnyMatchView:
        """A step as a table would have shown it, so that the same presenter can show it."""
        match = self._steps[step]
        names = self.summary.names[: match.players]
        figures = letters_for(names, self.game.markers)
        holders = tuple(
            SeatView(name, seat in self.summary.bots, False, False, figures[seat])
            for seat, name in enumerate(names)
        )
        return MatchView(
            id=self.summary.id,
            story=self._story[: next_line(match.story)],
            blurbs=blurbs_of(self.game, holders),
            seats=holders,
            seat=self._seat,
            view=self.view(step),
            waiting=match.waiting,
            winners=match.winners,
            replayed=True,
        )

    def story(self) -> list[Words]:
        """All that was told, from the first move to the last."""
        return [line.words for line in self._story]

    def landmarks(self) -> list[tuple[Words, int]]:
        """Each chapter, and the step at which it begins."""
        told = [next_line(step.story) for step in self._steps]
        marked = ((line.landmark, line.number) for line in self._story)
        return [(label, bisect_right(told, number)) for label, number in marked if label]

    def _check(self) -> None:
        """Tell the whole game once, so that a file which cannot be told fails here."""
        if not 0 <= self.summary.ended < 2**32:
            raise ValueError("impossible date")
        if self._steps[-1].waiting or self._steps[-1].winners != self.summary.winners:
            raise ValueError("the game is not over")
        for step in range(len(self)):
            presenter = self.game.presenter(match := self.match_view(step))
            ENGLISH.text(sentences(match.awaited, *presenter.situation()), self.names)
        chapters = (sentences(each.title, *each.lines) for each in presenter.recap())
        ENGLISH.text(sentences(*self.story(), *chapters), self.names)


def _stored_name(name: str) -> str:
    """Earlier releases counted the width of some scripts otherwise, and their names stay valid."""
    return checked(name.replace(BOT_MARK, ""), Field.in_a_file("A name", 4 * NAME_CELLS))
