"""A table as one screen, page or conversation shows it, which can be behind how things stand."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from gamenight.engine.abilities import HasPictures
from gamenight.engine.art import Photo
from gamenight.engine.codec import Explained
from gamenight.engine.play import commands as c
from gamenight.engine.play import prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Offer
from gamenight.engine.play.patience import Patience
from gamenight.engine.play.replay import Replay
from gamenight.engine.play.table_menus import DESCRIBE, TableMenus, ready
from gamenight.engine.play.table_talk import TableTalk
from gamenight.engine.play.view import TableView
from gamenight.engine.presenting.presenter import AnyPresenter
from gamenight.engine.presenting.scene import (
    AskForMeaning,
    Control,
    GetReady,
    GuessAlong,
    Medium,
    Play,
    Scene,
)
from gamenight.engine.table.match import read_options
from gamenight.engine.table.record import Attendance
from gamenight.engine.words.languages import AUTOMATIC
from gamenight.engine.words.message import NameOf, Words, joined


class ShownTable:
    def __init__(self, connection: Connection, medium: Medium) -> None:
        self.connection, self.menus, self.medium = connection, TableMenus(connection), medium
        assert connection.visit
        self.visit = connection.visit
        self.talk = TableTalk(connection.clock, self.visit, self.table)
        self.patience = Patience(connection.clock)
        self.presenter: AnyPresenter | None = None
        self.scene: Scene[Any] | None = None
        self.loss: Words | None = None
        """What the latest change cost the player, such as a half-made move."""
        self.news: Words | None = None
        """Who began to watch the game with the latest change."""
        self._watchers_seen = set(self.table.watchers)
        self.last_game = self._find_the_last_game()
        """The one that they saw at this table before the match at hand."""
        self.missed_ending: Attendance | None = None
        """The same, if the table went on before they had seen who won."""
        self._erasures = connection.services.journal.erasures
        self._ending_seen = self.last_game and self.last_game.summary.id
        self.uncovered_for: int | None = None

    @property
    def table(self) -> TableView:
        return self.menus.table

    # Following the table

    def catch_up(self, *, reading_the_chat: bool = False) -> float | None:
        """Returns how soon something that is shown will change by itself."""
        earlier, self.menus = self.table, TableMenus(self.connection)
        table = self.table
        erasures, self._erasures = self._erasures, self.connection.services.journal.erasures
        if erasures != self._erasures:
            self.last_game, self.missed_ending = self._find_the_last_game(), None
        if (earlier.match_id, earlier.games) != (table.match_id, table.games):
            self.last_game = last = self._find_the_last_game()
            unseen = last and last.summary.id != self._ending_seen and table.status != "over"
            self.missed_ending = last if unseen else None
        if not (table.match and table.match.secret and table.seat == self.uncovered_for):
            self.uncovered_for = None
        self._follow_the_watchers()
        stale = earlier.blankings != table.blankings
        soon = [
            self._follow_the_match(afresh=stale),
            self.talk.follow(table, reading=reading_the_chat),
        ]
        self._follow_the_reader()
        step = self.scene.step if self.scene else None
        soon.append(self.patience.follow(self.menus.going_on(), step, busy=table.my_move))
        if (left := self._seconds_left) is not None:
            soon.append(left % prompts.timer_step(left) or prompts.timer_step(left))
        if table.seconds_to_play and not table.paused:
            soon.append(table.seconds_to_play % 60 or 60)
        return min(filter(None, soon), default=None)

    def _follow_the_watchers(self) -> None:
        """The waiting room names them all the time."""
        new = [name for name in self.table.watchers if name not in self._watchers_seen]
        self._watchers_seen.update(new)
        is_news = new and self.table.match and self.table.seat is not None
        self.news = prompts.now_watching(self.table, new) if is_news else None

    def _follow_the_match(self, *, afresh: bool) -> float | None:
        match, still, self.loss = self.table.match, self.connection.profile.reduced_motion, None
        if not match:
            self.presenter = self.scene = None
            return None
        in_lines = self.medium is Medium.LINES
        if self.visit.is_waiting_together and not in_lines:
            match = dataclasses.replace(match, actions=(), secret=False)
        earlier = self.presenter if self.presenter and self.presenter.match.id == match.id else None
        if earlier and not afresh:
            self.presenter, earlier.still = earlier, still
            self.loss = earlier.follow(match)
        else:
            now = self.connection.clock.now
            self.presenter = self.table.game.presenter(match, self.medium, now, still=still)
            if earlier and earlier.step == self.presenter.step:
                self.presenter.restore_draft(earlier.save_draft())
        soon = self.presenter.advance()
        self.scene = (self.presenter.in_words if in_lines else self.presenter.scene)(
            ending=self.ending
        )
        if self.has_a_result:
            self._ending_seen = match.id
        return soon

    def _follow_the_reader(self) -> None:
        """A shared device keeps a player's language while their move is acted out."""
        table, presenter = self.table, self.presenter
        if not presenter or self.ending:
            self.visit.readers_language = AUTOMATIC
        elif table.my_move and not (presenter.animating or presenter.lingering):
            assert table.seat is not None
            self.visit.readers_language = self.visit.table.record.members[table.seat].language

    # Controls

    def use(self, control: Control, why: str = "") -> Offer | None:
        """Returns an offer if the control needs a line of text first."""
        assert self.presenter
        match request := self.presenter.use(control):
            case None:
                return None
            case AskForMeaning():
                return DESCRIBE
            case GetReady(action):
                self.connection.do(ready(action))
            case GuessAlong(order):
                self.connection.do(c.Guess(order))
            case Play(action):
                self._play(replace(action, why=why) if isinstance(action, Explained) else action)
        self.presenter.granted(request)
        return None

    def uncover(self) -> None:
        self.uncovered_for = self.table.seat

    def _play(self, action: object) -> None:
        self.connection.act(action)
        self._stop_offering_the_ending()
        if self.uncovered_for is not None and not TableMenus(self.connection).table.my_move:
            self.uncovered_for = None

    # The game before this one

    def look_at_the_last_game(self) -> Replay:
        assert self.last_game
        self._stop_offering_the_ending()
        return self.connection.replay(self.last_game.summary.id)

    def offer_the_last_ending(self) -> None:
        self.missed_ending = self.last_game

    def _stop_offering_the_ending(self) -> None:
        if self.missed_ending:
            self._ending_seen, self.missed_ending = self.missed_ending.summary.id, None

    def _find_the_last_game(self) -> Attendance | None:
        table = self.table
        for seen in self.connection.history() if table.games else ():
            if seen.summary.id != table.match_id and seen.summary.id.startswith(table.id):
                return seen
        return None

    # What is shown

    @property
    def rules_page(self) -> Words:
        game = self.table.game
        return game.rules_for(read_options(game, self.visit.table.record.options))

    @property
    def shows_photos(self) -> bool:
        game, match = self.table.game, self.table.match
        lying = game.on_the_table(match.view) if match and isinstance(game, HasPictures) else None
        return any(isinstance(art, Photo) for _, art, _ in (lying.pictures if lying else ()))

    @property
    def lingering(self) -> bool:
        return bool(self.presenter and self.presenter.lingering)

    @property
    def ending(self) -> bool:
        return self.table.status == "over" and not self.lingering

    @property
    def has_a_result(self) -> bool:
        """Whether the ending has got as far as who won."""
        return self.ending and not (self.presenter and self.presenter.animating)

    @property
    def covered(self) -> bool:
        """Whether a shared device must first be passed to whoever is to move."""
        secret = self.presenter and self.presenter.match.secret
        return bool(secret) and not self.lingering and self.uncovered_for is None

    @property
    def my_move(self) -> bool:
        return self.table.my_move and not self.lingering

    @property
    def prompt(self) -> Words | None:
        table = self.table
        if not (self.scene and table.match) or self.has_a_result or table.paused or table.claiming:
            return prompts.prompt(table)
        if self.covered:
            return None
        if self.scene.prompt and self.my_move and table.match.shared and table.seat is not None:
            return joined(": ", (NameOf(table.seat), self.scene.prompt))
        return self.scene.prompt

    @property
    def hint(self) -> Words | None:
        visit = self.connection.visit
        return self.scene.hint if self.scene and visit and visit.hints else None

    @property
    def announcement(self) -> Words | None:
        """What has happened out of the ordinary, for as long as it matters."""
        if self.table.ended_by_the_host:
            return prompts.ENDED_BY_THE_HOST
        return self.scene.announcement if self.scene and not self.ending else None

    @property
    def game_time_left(self) -> Words | None:
        return prompts.game_time_left(self.table)

    @property
    def time_left(self) -> Words | None:
        return None if (left := self._seconds_left) is None else prompts.time_left(left)

    @property
    def _seconds_left(self) -> float | None:
        deadline = self.table.deadline
        return None if deadline is None else max(0, deadline - self.connection.clock.now())
