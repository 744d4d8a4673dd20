"""A finished game, move by move, and the file that carries one to another machine."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from gamenight.engine.art import Jpeg
from gamenight.engine.codec import Photos, encode_naming_photos, events_decoder
from gamenight.engine.game import AnyGame
from gamenight.engine.play.view import AnyMatchView, MatchView, MemberView
from gamenight.engine.story import Line, spell
from gamenight.engine.table.match import Match
from gamenight.engine.table.record import Summary
from gamenight.engine.table.seating import BOT_MARK, marked
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import NAME_CELLS, checked, clean, quoted

FILE_VERSION = 2
LARGEST_FILE = 1024 * 2**20
_DAMAGED = "This saved game is damaged: its moves do not add up."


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
            raise Refusal(f"This is a game of {quoted(summary.game)}, which is not installed.")
        self.game, self.summary = games[summary.game], summary
        self.names = [marked(name, n in summary.bots) for n, name in enumerate(summary.names)]
        self._seat = seat
        try:
            self._moves = list(map(events_decoder(self.game.event_type, photos).decode, moves))
            self._steps = list(accumulate(self._moves, Match.after, initial=Match(self.game)))[1:]
            self._steps[-1].check_players(len(self.names))
        except Exception:
            raise Refusal(_DAMAGED) from None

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
        return self._steps[step].view(self._seat)

    def match_view(self, step: int) -> AnyMatchView:
        """A step as a table would have shown it, so that the same boards can draw it."""
        match = self._steps[step]
        members = tuple(
            MemberView(name, bot=seat in self.summary.bots, away=False, host=False)
            for seat, name in enumerate(self.summary.names[: match.players])
        )
        return MatchView(
            id=self.summary.id,
            game=self.game,
            members=members,
            seat=self._seat,
            view=self.view(step),
            waiting=match.waiting,
            winners=match.winners,
            replayed=True,
        )

    def story(self) -> list[Line]:
        """All that was told, from the first move to the last."""
        views = map(self.view, range(len(self)))
        return list({beat.number: beat.line for view in views for beat in view.story}.values())

    def _check(self) -> None:
        """Tell the whole game once, so that a file which cannot be told fails here."""
        if not 0 <= self.summary.ended < 2**32:
            raise ValueError("impossible date")
        if self._steps[-1].waiting or self._steps[-1].winners != self.summary.winners:
            raise ValueError("the game is not over")
        for step, match in enumerate(self._steps):
            view = self.view(step)
            lines = [match.waiting, *self.game.situation(view), *(b.line for b in view.story[-20:])]
            for line in lines:
                spell(line, self.names)
        for chapter in self.game.recap(self.view(-1)):
            for line in (chapter.title, *chapter.lines):
                spell(line, self.names)


def _stored_name(name: str) -> str:
    """Earlier releases counted the width of some scripts otherwise, and their names stay valid."""
    return checked(name.replace(BOT_MARK, ""), "A name", 4 * NAME_CELLS)
